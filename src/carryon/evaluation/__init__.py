"""Plays episodes through the graph, scores them, and reports the statistics."""
