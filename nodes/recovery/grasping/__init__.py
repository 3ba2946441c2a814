"""Candidate grasps and pushes, and whether the hand fits there."""
