"""The FR3 with its hand: the model that ships in `franky-sim`, and its kinematics."""
