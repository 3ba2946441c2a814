# One fixed camera, at 30 Hz: carryon bench arms --rig examples/one_camera.yml
rate_hz: 30
cameras:
  front: {pose: {position: [1.2, 0, 0.85], look_at: [0.46, 0, 0.1]}}
