# GR00T N1.7 on DROID, behind gr00t/eval/run_gr00t_server.py without --use-sim-policy-wrapper.
extends: openpi-droid
protocol: gr00t
prompt: annotation.language.language_instruction
images:
  observation/exterior_image_1_left: remove
  observation/wrist_image_left: remove
  exterior_image_1_left: {camera: external, size: [320, 180], fit: pad}
  wrist_image_left: {camera: wrist, size: [320, 180], fit: pad}
states:
  observation/joint_position: remove
  observation/gripper_position: remove
  eef_9d: [position, rot6d_gr00t_droid]
  gripper_position: gripper_closure
  joint_position: joints
history:
  images: [-15, 0]
frame:
  effector_at: [0, 0, -0.155]  # the flange, from the tool of the robot `droid`
actions:
  mode: absolute
  keys: [joint_position, gripper_position]
  replan: 15
