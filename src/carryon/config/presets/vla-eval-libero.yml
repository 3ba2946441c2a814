# A model trained on LIBERO, behind one of vla-eval's model servers.
extends: openpi-libero
protocol: vla-eval
prompt: task_description
images:
  observation/image: remove
  observation/wrist_image: remove
  agentview: {camera: external, mirror: true, size: [256, 256], fit: pad}
  wrist: {camera: wrist, mirror: true, size: [256, 256], fit: pad}
states:
  observation/state: remove
  states: [position, axis_angle_positive_x, fingers]
replies: 8  # at most the actions in one of the server's chunks
