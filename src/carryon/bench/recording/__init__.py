"""The recorder under two 640 x 480 RGB-D cameras at 20 Hz, and when it is killed; and listing episodes."""

from carryon.evaluation.suite import Options, Row


def run(options: Options) -> list[Row]:
    # The stand-in node imports this package too, and should load no more than it needs.
    from carryon.bench.recording.experiments import run_experiments

    return run_experiments(options)
