<!-- A shelf on the arm's left, and on its right a cabinet whose drawer stands open. In the base's frame. -->
<mujoco model="kitchen">
  <default>
    <geom type="box" rgba="0.62 0.45 0.28 1"/>
    <default class="drawer">
      <geom rgba="0.85 0.85 0.8 1" density="400"/>
    </default>
  </default>
  <worldbody>
    <body name="shelf" pos="0.47 0.36 0">
      <geom size="0.15 0.11 0.008" pos="0 0 0.132"/>
      <geom size="0.008 0.11 0.062" pos="-0.142 0 0.062"/>
      <geom size="0.008 0.11 0.062" pos="0.142 0 0.062"/>
    </body>
    <body name="cabinet" pos="0.47 -0.55 0">
      <geom size="0.15 0.12 0.005" pos="0 0 0.075"/>
      <geom size="0.005 0.12 0.035" pos="-0.145 0 0.035"/>
      <geom size="0.005 0.12 0.035" pos="0.145 0 0.035"/>
      <geom size="0.15 0.005 0.035" pos="0 -0.115 0.035"/>
      <body name="drawer" pos="0 0.225 0" childclass="drawer">
        <joint name="drawer" type="slide" axis="0 1 0" range="0 0.22" ref="0.22" damping="5" frictionloss="1"/>
        <geom size="0.135 0.11 0.004" pos="0 0 0.008"/>
        <geom size="0.004 0.11 0.022" pos="-0.131 0 0.034"/>
        <geom size="0.004 0.11 0.022" pos="0.131 0 0.034"/>
        <geom size="0.135 0.004 0.022" pos="0 -0.106 0.034"/>
        <geom size="0.135 0.004 0.022" pos="0 0.106 0.034"/>
        <geom size="0.008 0.02 0.008" pos="0 0.13 0.04" rgba="0.2 0.2 0.22 1"/>
      </body>
    </body>
  </worldbody>
</mujoco>
