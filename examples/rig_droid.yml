# A DROID rig: an FR3 with a Robotiq 2F-85, two fixed cameras and one on the wrist. docs/guide-rig.md has the steps.
# Replace the address, the port, the serial numbers and the URL, and measure the payload and the spheres.

robot: droid                  # the Robotiq's shape and forces, and DROID's home pose
rate_hz: 15

arm:
  backend: fr3
  address: YOUR-ROBOT         # the control box's IPv4 address, as in Desk
  gripper_port: /dev/ttyUSB0  # the Robotiq's RS-485 adapter; a name in /dev/serial/by-id doesn't change
  payload:                    # the wrist camera and its mount, unless Desk's end effector has them
    mass: 0.15
    centre: [-0.06, 0, 0.04]  # in the flange's frame

cameras:                      # docs/cameras.md. For DROID's own ZEDs, give a class of yours as the back end
  backend: realsense
  size: [640, 360]            # the shape of DROID's 320 by 180
  fps: 30
  external: {serial: "123456789012"}     # the policy sees this one and the wrist's
  external_2: {serial: "345678901234"}   # the shield sees all three
  wrist: {serial: "210987654321"}

policy:                       # docs/your-policy.md
  backend: openpi-droid       # or gr00t-droid, with tcp://localhost:5555
  url: ws://localhost:8000

segmenter:                    # docs/segmenter.md
  backend: text

tool:                         # docs/safety.md
  spheres:                    # round the wrist camera, in the tool's frame
    - {centre: [-0.075, -0.035, -0.11], radius: 0.04}
    - {centre: [-0.075, 0.035, -0.11], radius: 0.04}
