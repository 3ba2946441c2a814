"""Zarr episodes, in the format of docs/episodes.md."""
