"""Benchmarks. Each suite is a module with `run(options) -> list[Row]`."""
