"""The commands of a day with a real arm."""

import typer

app = typer.Typer()
