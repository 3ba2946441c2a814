"""What is known of the robot's surroundings: the catalogue, calibration and relations between things."""
