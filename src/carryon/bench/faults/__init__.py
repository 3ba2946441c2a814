"""Faults on the real graph in real time, with the physics and the scorer in a process that outlives it."""

from carryon.evaluation.suite import Options, Row


def run(options: Options) -> list[Row]:
    # The stand-in nodes import this package too, and should load no more than they need.
    from carryon.bench.faults.experiment import run_faults

    return run_faults(options)
