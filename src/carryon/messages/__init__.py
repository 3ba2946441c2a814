"""Every message of the graph, once: a frozen dataclass that travels as an Arrow struct."""
