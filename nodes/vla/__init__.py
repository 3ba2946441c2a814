"""Action chunks from the frozen policy."""
