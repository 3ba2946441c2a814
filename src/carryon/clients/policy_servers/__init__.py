"""Clients for the servers that VLAs come with, one wire protocol a file."""

from carryon.errors import CarryOnError


class NoAnswerError(CarryOnError):
    """A policy is unreachable or too slow, as opposed to having answered badly."""
