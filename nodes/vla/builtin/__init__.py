"""The small learned policy that stands in for a VLA."""
