"""What the robot remembers about its users and its rooms, in one SQLite file."""
