"""The nodes of the graph. Each has its ports in `main.py`, and none imports another."""
