# An arm that LeRobot drives, here an SO-101. docs/lerobot.md has the steps.
# Replace the Python, the port, the id, the camera and the policy.

robot: so101.yml              # or another arm's MJCF or URDF file

arm:
  backend: lerobot
  max_speed: 0.15
  lerobot:
    python: ~/lerobot/.venv/bin/python    # of the environment that has LeRobot
    robot: {type: so101_follower, port: /dev/ttyACM0, id: my_arm}   # LeRobot's --robot.* options
    unit: degrees             # of the joints' positions in LeRobot
    gripper_open: 67          # LeRobot's value at which the jaw is as open as the model's

cameras:                      # docs/cameras.md
  backend: realsense
  external:
    serial: "123456789012"
    pose: YOUR-POSE           # from a calibration tool: {position: [x, y, z], quaternion_wxyz: [w, x, y, z]}

policy:                       # docs/your-policy.md
  backend: my_checkpoint.yml  # docs/lerobot.md has one
  url: tcp://localhost:7447

segmenter:                    # docs/segmenter.md
  backend: text
