"""Runs in LIBERO's own environment, as `python -m peer`. It may import nothing else of CarryOn."""
