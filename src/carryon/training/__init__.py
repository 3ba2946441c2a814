"""Trains the built-in vision network and action head: `python -m carryon.training`."""
