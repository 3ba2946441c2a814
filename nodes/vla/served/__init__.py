"""A policy behind a server: what it is sent, and how its actions are converted."""
