# As openpi-libero, in the world of LIBERO-Object, where the arm stands on the floor.
extends: openpi-libero
frame:
  base_at: [-0.6, 0, 0]
