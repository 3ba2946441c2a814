"""Reads a message into statements and wishes, with a lexicon, cue patterns and sentence embeddings."""
