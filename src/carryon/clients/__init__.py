"""Clients of models and of other stations."""
