"""The driver of a real FR3 and its hand."""
