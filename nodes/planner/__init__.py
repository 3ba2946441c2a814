"""Turns a request and memory into validated subtasks."""
