# An arm that a class of yours drives. As it is, the class is a stand-in and the cameras are simulated.
# Put your driver into my_arm.py, and add `cameras` and `policy` as in docs/rig.md.

robot: fr3                  # or your arm's MJCF or URDF file
arm:
  backend: my_arm.py:MyArm
  max_speed: 0.25
