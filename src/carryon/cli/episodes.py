"""The commands that work on recorded episodes."""

import typer

app = typer.Typer()
