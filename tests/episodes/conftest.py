import json

import pytest
from typer.testing import CliRunner

from carryon.cli.main import app


@pytest.fixture
def command():
    """The command line's answer, without the start of a process. Its errors are raised."""

    def answer(*arguments):
        done = CliRunner().invoke(app, [*map(str, arguments), "--json"], catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout)

    return answer
