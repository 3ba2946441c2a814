"""Every message of the graph, once: a frozen dataclass which `codec` packs into an Arrow array."""
