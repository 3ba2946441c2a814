"""RGB-D frames in metres, with intrinsics, pose and capture time."""
