<?xml version="1.0"?>
<package format="3">
  <name>carryon_interfaces</name>
  <version>0.1.0</version>
  <description>The action by which a ROS 2 client gives CarryOn a task.</description>
  <maintainer email="carryon@example.invalid">CarryOn</maintainer>
  <license>Apache-2.0</license>
  <buildtool_depend>ament_cmake</buildtool_depend>
  <buildtool_depend>rosidl_default_generators</buildtool_depend>
  <depend>action_msgs</depend>
  <exec_depend>rosidl_default_runtime</exec_depend>
  <member_of_group>rosidl_interface_packages</member_of_group>
  <export>
    <build_type>ament_cmake</build_type>
  </export>
</package>
