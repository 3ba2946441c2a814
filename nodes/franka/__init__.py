"""Executes released motion, reports state, and stops by itself when commands cease."""
