# π0 and π0.5 trained on LIBERO, behind openpi's scripts/serve_policy.py.
protocol: openpi
prompt: prompt
images:
  # LIBERO's clients turn robosuite's upside-down frames by 180°, which leaves a mirror image.
  observation/image: {camera: external, mirror: true, size: [224, 224], fit: pad}
  observation/wrist_image: {camera: wrist, mirror: true, size: [224, 224], fit: pad}
states:
  observation/state: [position, axis_angle_positive_x, fingers]
frame:
  base_at: [-0.66, 0, 0.912]  # the table of LIBERO-Spatial, LIBERO-Goal and the kitchen scenes
  effector_at: [0, 0, -0.0069]
actions:
  space: cartesian
  mode: delta
  rotation: axis_angle
  rate_hz: 20
  replan: 5
  limit: 1
  # How far LIBERO's arm moves in a step. Its controller aims at 0.05 m and 0.5 rad, and starts anew each step.
  scale: [0.013, 0.013, 0.013, 0.145, 0.145, 0.145]
  gripper: {open: -1, closed: 1}
trained_on:
  gripper: Franka Hand
  aspect: [256, 256]
