"""Real cameras, which keep their own time: a RealSense, a dora-hub node or the user's class."""
