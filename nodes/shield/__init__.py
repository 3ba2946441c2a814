"""Releases only motion that is clear of obstacles and within limits."""
