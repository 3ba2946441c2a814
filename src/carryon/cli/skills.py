"""`carryon skills` and `carryon reflect`."""

import typer

app = typer.Typer()
