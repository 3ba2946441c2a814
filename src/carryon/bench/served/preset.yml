# The built-in policy behind `python -m carryon.bench.served.server`. Unlike most VLAs it needs depth.
protocol: vla-eval
prompt: task_description
images:
  external: {camera: external}
  wrist: {camera: wrist}
states:
  external_depth: external_depth
  external_intrinsics: external_intrinsics
  external_pose: external_pose
  wrist_depth: wrist_depth
  wrist_intrinsics: wrist_intrinsics
  wrist_pose: wrist_pose
  tool: [position, axis_angle]
  tool_velocity: tool_velocity
  joints: joints
  gripper: [gripper_width, gripper_closed, grasping]
actions:
  space: cartesian
  mode: absolute
  rate_hz: 20
  replan: 4
  gripper: {open: -1, closed: 1}
replies: 12
stateful: true  # it remembers objects while they are hidden
