"""Checks a joint path against the obstacles and the limits."""
