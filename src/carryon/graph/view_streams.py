"""The streams of the operator's page. They are silent while nobody has it open."""

from carryon.graph.streams import Stream
from carryon.messages.view import Meddle, View, ViewRequest

WATCH = Stream("watch", ViewRequest)
VIEW = Stream("view", View)
MEDDLE = Stream("meddle", Meddle)
