"""Writes one Zarr episode a task."""
