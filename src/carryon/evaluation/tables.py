"""An evaluation as JSON, CSV, LaTeX and HTML. Each names the policy, world, versions and seeds."""

import csv
import json
import re
from pathlib import Path
from typing import Any

from carryon.evaluation.evaluate import RATES, Evaluation, label, shown_policy
from carryon.evaluation.report import render_report
from carryon.evaluation.suite import Row

_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
}


def as_json(result: Evaluation) -> dict[str, Any]:
    plan = result.plan
    episodes = [
        {k: v for k, v in s.items() if k not in ("variant", "condition", "replay")} for s in result.samples
    ]
    return {
        "env": plan.world.name,
        "command": result.command,
        "seed": plan.seed,
        "seeds": [plan.seeds[0], plan.seeds[-1]],
        "versions": result.versions,
        "rows": result.rows,
        "comparisons": result.comparisons,
        "episodes": episodes,
    }


def conditions(result: Evaluation) -> str:
    """The seeds and the versions, in a sentence."""
    seeds, versions = result.plan.seeds, result.versions
    own = f"CarryOn {versions['packages']['carryon-dora']} (code {versions['code_sha256'][:12]})"
    others = [f"{name} {version}" for name, version in versions["world"].items()]
    played = f"seeds {seeds[0]} to {seeds[-1]}" if len(seeds) > 1 else f"seed {seeds[0]}"
    return f"{result.plan.world.name}, {played} of each task; {', '.join([own, *others])}"


def shown_rows(result: Evaluation) -> list[Row]:
    """Without the columns that say nothing in this run, and without `all` where it repeats the only task."""
    plan = result.plan
    idle = {"env", "scripted", *(() if plan.disturbances != ("none",) else ("disturbed", "disturbed_ci"))}
    idle |= {
        key + end
        for key in ("contact_while_still", "intervened")
        for end in ("", "_ci")
        if not any(row.get(key) for row in result.rows)
    }
    idle |= {key for key in RATES if all(row[key] is None for row in result.rows)}
    rows = [row for row in result.rows if row["task"] != "all" or len(plan.tasks) > 1]
    return [
        {k: v for k, v in row.items() if k not in idle} | {"policy": shown_policy(row["policy"])}
        for row in rows
    ]


def shown_comparisons(result: Evaluation) -> list[Row]:
    """Over all tasks, between rows that differ in one respect."""
    return [
        {key: label(**test[key]) for key in ("first", "second")}
        | {"metric": test["metric"], "difference": f"{test['difference']:+.1%}"}
        | {key: test[key] for key in ("only_first", "only_second", "n")}
        | {"p": f"{test['p']:.2g}"}
        for test in result.comparisons
        if test["task"] == "all" and len(test["first"].items() - test["second"].items()) == 1
    ]


def write_tables(result: Evaluation, folder: Path) -> dict[str, str]:
    """Returns each file's path by its format."""
    names = {"json": "results.json", "csv": "rows.csv", "latex": "table.tex", "html": "report.html"}
    files = {kind: folder / name for kind, name in names.items()}
    files["json"].write_text(json.dumps(as_json(result), indent=1), encoding="utf-8")
    _write_csv(result, files["csv"])
    files["latex"].write_text(_latex(result), encoding="utf-8")
    rows = [
        {
            "variant": label(row["policy"].removesuffix(" (script)"), row["harness"], row["disturbance"]),
            "condition": row["task"],
        }
        | {
            key: value
            for key, value in row.items()
            if key not in ("task", "policy", "harness", "disturbance")
        }
        for row in shown_rows(result)
    ]
    more = conditions(result), shown_comparisons(result)
    render_report(
        files["html"], result.plan.world.name, result.command, result.versions, rows, result.samples, *more
    )
    return {kind: str(file) for kind, file in files.items()}


def _write_csv(result: Evaluation, file: Path) -> None:
    rows = []
    for row in result.rows:
        flat = {key: value for key, value in row.items() if not key.endswith("_ci")}
        for key in (key for key in row if key.endswith("_ci")):
            flat[f"{key[:-3]}_low"], flat[f"{key[:-3]}_high"] = row[key]
        flat["conditions"] = conditions(result)
        # A spreadsheet would run a text that starts as a formula does.
        rows.append(
            {k: re.sub(r"^(?=[=+\-@\t\r])", "'", v) if isinstance(v, str) else v for k, v in flat.items()}
        )
    with file.open("w", encoding="utf-8", newline="") as output:
        writer = csv.DictWriter(output, list(dict.fromkeys(key for row in rows for key in row)))
        writer.writeheader()
        writer.writerows(rows)


def _latex(result: Evaluation) -> str:
    """The rows over all tasks. It needs the package booktabs."""
    rows = [row for row in result.rows if row["task"] == "all"]
    texts = ("policy", "harness", "disturbance", "masks", "n")
    metrics = [
        m for m in (*RATES, "late_success", "collision") if all(row.get(m) is not None for row in rows)
    ]
    lines = [
        [_escaped(key.replace("_", " ").capitalize() if key != "n" else key) for key in (*texts, *metrics)]
    ]
    for row in rows:
        named = row | {"policy": shown_policy(row["policy"])}
        figures = [[100 * share for share in (row[m], *row[f"{m}_ci"])] for m in metrics]
        lines.append(
            [
                *(_escaped(str(named[key])) for key in texts),
                *("{:.1f} [{:.1f}, {:.1f}]".format(*f) for f in figures),
            ]
        )
    head, *body = ("{}" + " & ".join(line) + r" \\" for line in lines)
    caption = _escaped(
        f"{conditions(result)}. {len(result.plan.tasks)} tasks. Percent, with 95% Wilson intervals."
    )
    columns = "l" * (len(texts) - 1) + "r" * (len(metrics) + 1)
    table = [
        rf"\begin{{tabular}}{{{columns}}}",
        r"\toprule",
        head,
        r"\midrule",
        *body,
        r"\bottomrule",
        r"\end{tabular}",
    ]
    return "\n".join(
        [r"\begin{table*}", r"\centering\footnotesize", rf"\caption{{{caption}}}", *table, "\\end{table*}\n"]
    )


def _escaped(text: str) -> str:
    return re.sub(
        r"[\\~^<>|&%$#_{}]", lambda match: _LATEX.get(match[0], "\\" + match[0]), " ".join(text.split())
    )
