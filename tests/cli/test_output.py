import re

from carryon.cli.output import show_table

METRICS = ("success", "unaided", "contact", "safe_success", "judge_agrees", "false_success")
ROWS = [
    {"task": "put the carrot in the bowl", "harness": harness, "n": 10}
    | dict.fromkeys(METRICS, rate)
    | {f"{metric}_ci": [rate - 0.125, rate + 0.125] for metric in METRICS}
    for harness, rate in (("bare", 0.25), ("shield", 0.75))
]


def test_a_narrow_terminal_gets_every_figure_beside_its_rows_name(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("COLUMNS", "80")
    show_table(ROWS, "lunch")
    lines = re.sub(r"\x1b\[[\d;]*m", "", capsys.readouterr().out).splitlines()
    assert max(map(len, lines)) <= 80
    assert "task: put the carrot in the bowl" in lines
    assert sum(line.count("75.0%") for line in lines if "shield" in line) == len(METRICS)
    assert sum(line.count("[62.5%, 87.5%]") for line in lines) == len(METRICS)


def test_a_pipe_gets_one_line_a_row(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    monkeypatch.setenv("COLUMNS", "80")
    show_table(ROWS, "lunch")
    (line,) = [line for line in capsys.readouterr().out.splitlines() if "shield" in line]
    assert "carrot" in line and line.count("75.0% [62.5%, 87.5%]") == len(METRICS)
