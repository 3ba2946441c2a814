"""Reads a message: a learned tagger marks its clauses and phrases, which become one typed reading."""
