"""The page of results, from its one command."""

import subprocess
import sys

import pytest
from support.driving import CHECKOUT


@pytest.mark.slow
def test_the_page_has_what_was_measured_names_the_rest_and_resumes(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "README.md").write_text("Before\n<!-- figures -->\nstale\n<!-- /figures -->\nAfter\n")
    command = [sys.executable, CHECKOUT / "scripts/results.py", "--checkout", tmp_path]
    command += ["--only", "bumps", "--only", "tidy"]
    first, again = (subprocess.run(command, capture_output=True, text=True, check=True) for _ in range(2))
    assert "carryon bench bumps" in first.stderr and "carryon bench bumps" not in again.stderr
    assert "tidy needs --data tidybot=PATH" in first.stderr
    page = (tmp_path / "docs/results.md").read_text()
    assert "--seed 50040 --episodes 4" in page and "| all |" in page and " cores of " in page
    assert "`tidy`" in page.partition("Not measured")[2] and "`bumps`" not in page
    assert "stale" not in (readme := (tmp_path / "README.md").read_text()) and readme.endswith("After\n")
