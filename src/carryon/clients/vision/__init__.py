"""The small vision network behind both the built-in segmenter and the built-in policy."""
