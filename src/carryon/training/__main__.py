"""Trains the built-in segmenter and policy, on CUDA if there is any, and on every core."""

import logging
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from carryon.errors import CarryOnError


def main(
    effort: Annotated[
        float | None, typer.Option(min=0.0001, max=10, help="Scales data and steps: 1 on CUDA, else 0.2.")
    ] = None,
    keep_vision: Annotated[bool, typer.Option(help="Train only the action head.")] = False,
    out: Annotated[
        Path | None, typer.Option(file_okay=False, help="Write here, and not over the installed models.")
    ] = None,
) -> None:
    """Train the built-in segmenter and policy."""
    if not find_spec("torch"):
        raise SystemExit("Training needs torch. In a checkout: pip install -e '.[models]'")
    from carryon.training.pipeline import train

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    logging.getLogger("carryon").setLevel(logging.INFO)
    try:
        train(effort, keep_vision, out)
    except CarryOnError as error:
        raise SystemExit(str(error)) from error


if __name__ == "__main__":
    typer.run(main)
