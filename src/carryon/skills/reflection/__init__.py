"""Proposes revisions of the skill from recorded failures. Nothing here reads the simulator's truth."""
