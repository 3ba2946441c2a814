# StarVLA trained on LIBERO, behind deployment/model_server/server_policy.py.
extends: openpi-libero
protocol: starvla
prompt: lang
images:
  observation/image: remove
  observation/wrist_image: remove
  primary: {camera: external, mirror: true, size: [224, 224], fit: stretch}
  wrist: {camera: wrist, mirror: true, size: [224, 224], fit: stretch}
states: remove  # a state would be written into the prompt, which these checkpoints never saw
constants: {do_sample: false, use_ddim: true, num_ddim_steps: 10}
actions:
  replan: 8
  gripper: {open: 1, closed: 0}
