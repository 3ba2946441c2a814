<!-- Five joints and a moving jaw, with an SO-101's names and about its size. -->
<mujoco>
  <compiler angle="radian"/>
  <default>
    <joint axis="0 1 0" range="-1.7 1.7"/>
    <geom type="capsule" size="0.012"/>
  </default>
  <worldbody>
    <body name="base">
      <geom type="box" size="0.03 0.03 0.02" pos="0 0 0.02"/>
      <body name="shoulder" pos="0 0 0.06">
        <joint name="shoulder_pan" axis="0 0 1"/>
        <geom fromto="0 0 0 0 0 0.04"/>
        <body name="upper_arm" pos="0 0 0.06">
          <joint name="shoulder_lift"/>
          <geom fromto="0 0 0 0 0 0.1"/>
          <body name="forearm" pos="0 0 0.12">
            <joint name="elbow_flex"/>
            <geom fromto="0 0 0 0.12 0 0"/>
            <body name="wrist" pos="0.14 0 0">
              <joint name="wrist_flex"/>
              <geom fromto="0 0 0 0.04 0 0"/>
              <body name="palm" pos="0.06 0 0" euler="0 1.5708 0">
                <joint name="wrist_roll" axis="0 0 1"/>
                <geom type="box" size="0.008 0.004 0.05" pos="0 -0.004 0.05"/>
                <site name="tool" pos="0 0 0.09"/>
                <body name="jaw" pos="0 0.004 0.02">
                  <joint name="gripper" axis="-1 0 0" range="0 1"/>
                  <geom type="box" size="0.008 0.004 0.04" pos="0 0 0.04"/>
                </body>
              </body>
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
</mujoco>
