robot: fr3                  # or your arm's MJCF or URDF file
arm:
  backend: my_arm.py:MyArm
  max_speed: 0.25
