"""Trains the planner's tagger: `python -m carryon.training.reader.fit`."""
