"""Any arm with its gripper, read from an MJCF or URDF model. Start at `description.py`."""
