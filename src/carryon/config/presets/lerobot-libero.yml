# A LeRobot policy trained on LIBERO, such as SmolVLA or π0.5, behind lerobot-policy-server.
extends: openpi-libero
protocol: lerobot
prompt: task
images:
  observation/image: remove
  observation/wrist_image: remove
  observation.images.image: {camera: external, mirror: true, size: [256, 256], fit: stretch}
  observation.images.image2: {camera: wrist, mirror: true, size: [256, 256], fit: stretch}
states:
  observation/state: remove
  observation.state: [position, axis_angle_positive_x, fingers]
actions:
  replan: 10
