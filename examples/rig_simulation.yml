# The simulated rig, with its defaults written out. Every section may be left out; docs/rig.md lists them.

robot: fr3                    # or droid, or your arm's MJCF or URDF file
rate_hz: 20

cameras:                      # docs/cameras.md
  backend: mujoco

policy:                       # docs/your-policy.md
  backend: builtin            # or a preset and its server, as in openpi-libero@ws://localhost:8000
