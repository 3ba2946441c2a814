# π0, π0-FAST and π0.5 trained on DROID, behind openpi's scripts/serve_policy.py.
protocol: openpi
prompt: prompt
images:
  observation/exterior_image_1_left: {camera: external, size: [224, 224], fit: pad}
  observation/wrist_image_left: {camera: wrist, size: [224, 224], fit: pad}
states:
  observation/joint_position: joints
  observation/gripper_position: gripper_closure
actions:
  space: joint
  mode: velocity
  rate_hz: 15
  replan: 8
  limit: 1
  # A cautious guess. DROID aims 0.2 rad ahead at each step, which would be 3 rad/s if its soft arm got there.
  scale: 1
  gripper: {open: 0, closed: 1}
trained_on:
  gripper: Robotiq 2F-85
  aspect: [320, 180]
  home: [0, -0.6283, 0, -2.5133, 0, 1.885, 0]
