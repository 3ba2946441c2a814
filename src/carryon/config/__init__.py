"""Settings, and the files that describe rigs, scenes and policy presets."""
