"""What the command line, the benchmarks and training may use of the executive node."""

from .holds.gate import Gate

__all__ = ["Gate"]
