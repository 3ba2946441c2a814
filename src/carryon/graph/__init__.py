"""How nodes meet dora: the streams, the join on steps, and the launcher."""
