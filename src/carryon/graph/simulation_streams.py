"""The streams that exist only in simulation."""

from carryon.graph.streams import Stream
from carryon.messages.simulation import Reset, Truth

TRUTH = Stream("truth", Truth)
RESET = Stream("reset", Reset)
