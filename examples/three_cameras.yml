# Two fixed cameras and one on the hand, at 15 Hz: carryon bench arms --rig examples/three_cameras.yml
rate_hz: 15
cameras:
  left: {pose: {position: [0.9, 0.8, 0.8], look_at: [0.4, 0, 0.15]}}
  right: {pose: {position: [0.9, -0.8, 0.8], look_at: [0.4, 0, 0.15]}}
  hand: {link: flange}
