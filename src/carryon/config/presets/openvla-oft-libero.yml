# OpenVLA-OFT trained on LIBERO, behind vla-scripts/deploy.py --num_images_in_input 2.
extends: openpi-libero
protocol: openvla-oft
prompt: instruction
images:
  observation/image: remove
  observation/wrist_image: remove
  # At LIBERO's own size, so that the server resizes and crops them as in training.
  full_image: {camera: external, mirror: true, size: [256, 256], fit: stretch}
  wrist_image: {camera: wrist, mirror: true, size: [256, 256], fit: stretch}
states:
  observation/state: remove
  state: [position, axis_angle_positive_x, fingers]
actions:
  replan: 8
  gripper: {open: 1, closed: 0}
