"""Follows a slow detector's objects through the frames between its answers."""
