# An FR3 with its Franka Hand, two RealSense cameras, and a policy on a GPU box. docs/guide-rig.md has the steps.
# Replace the address, the serial numbers and the URL, and measure the payload and the boxes on your rig.
# Metres, kilograms, newtons. The base's frame has x forward, y to its left, and z = 0 on the table.

arm:
  backend: fr3
  address: YOUR-ROBOT         # the control box's IPv4 address, as in Desk
  payload:                    # the wrist camera and its mount, unless Desk's end effector has them
    mass: 0.12
    centre: [0.04, -0.04, 0.04]  # in the flange's frame
  max_speed: 0.25
  slow_start_s: 5
  collision_force: 30
  collision_torque: 20

cameras:                      # docs/cameras.md
  backend: realsense
  size: [640, 480]
  fps: 30
  external: {serial: "123456789012"}
  wrist: {serial: "210987654321"}

policy:                       # docs/your-policy.md
  backend: openpi-droid       # trained with another gripper: the doctor names each difference
  url: ws://localhost:8000

segmenter:                    # docs/segmenter.md
  backend: text
  prompts: {sponge: yellow kitchen sponge}

tool:                         # docs/safety.md
  spheres:                    # round the wrist camera, in the tool's frame
    - {centre: [0.06, -0.025, -0.065], radius: 0.035}
    - {centre: [0.06, 0.025, -0.065], radius: 0.035}

keep_out:                     # the arm and its load stay out, whatever the cameras see
  - {name: behind the base, low: [-1.0, -1.0, 0.0], high: [-0.45, 1.0, 1.3]}
  - {name: camera stand, low: [0.9, 0.35, 0.0], high: [1.2, 0.65, 1.0]}

guard_zones:                  # docs/tasks.md: anything in here pauses the task
  - {name: aisle, low: [0.2, -0.75, 0.1], high: [0.8, -0.6, 0.6]}
