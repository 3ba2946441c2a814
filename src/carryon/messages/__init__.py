"""Every message of the graph, once: a frozen dataclass from which `codec` derives the Arrow schema."""
