"""An optional node: a ROS 2 action server for tasks, with joint states and diagnostics."""
