"""The corpus and the examples from which `fit_reader` trains the planner's tagger."""
