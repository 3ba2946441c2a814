# GR00T trained on LIBERO, behind gr00t/eval/run_gr00t_server.py without --use-sim-policy-wrapper.
extends: openpi-libero
protocol: gr00t
prompt: annotation.human.action.task_description
images:
  observation/image: remove
  observation/wrist_image: remove
  image: {camera: external, mirror: true, size: [256, 256], fit: stretch}
  wrist_image: {camera: wrist, mirror: true, size: [256, 256], fit: stretch}
states:
  observation/state: remove
  x: position.0
  y: position.1
  z: position.2
  # Despite their names, these three hold an axis-angle.
  roll: axis_angle_positive_x.0
  pitch: axis_angle_positive_x.1
  yaw: axis_angle_positive_x.2
  gripper: fingers
actions:
  keys: [x, y, z, roll, pitch, yaw, gripper]
  replan: 8
  gripper: {open: 1, closed: 0}
