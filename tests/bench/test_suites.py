"""The benchmarks' machinery. Their figures are measured by running them, not here."""

import contextlib

import numpy as np
import pytest
from support.driving import answer, instruction

from carryon.bench import soak, timing
from carryon.bench.faults.experiment import CHECKS, _braking_time, play
from carryon.bench.faults.testbed import Testbed as FaultBed
from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.evaluation.suite import Journal, Options
from carryon.graph.launcher import running_graph


@pytest.mark.slow
def test_nominal_reports_each_variant_and_a_row_for_all():
    rows = answer("bench", "nominal", "--episodes", 2, "--seed", 500)["rows"]
    assert [(row["variant"], row["condition"], row["n"]) for row in rows] == [
        (variant, condition, 2) for variant in ("policy", "full") for condition in ("nominal", "all")
    ]
    assert all(row["success"] == 1 for row in rows)


@pytest.mark.slow
def test_a_run_resumes_after_a_kill_but_not_after_its_end():
    options = Options(Settings())
    Journal("suite", options).add("full", "clean", 0, {"success": True})
    with next((options.settings.home / "bench").iterdir()).open("a") as file:
        file.write('{"variant": "fu')
    journal = Journal("suite", options)
    assert journal.missing("full", ["clean"], range(2)) == [("clean", 1)]
    journal.finish()
    assert len(Journal("suite", options).missing("full", ["clean"], range(2))) == 2


def test_an_arm_that_keeps_moving_is_never_scored_as_braked():
    moving = [(step * 0.05, "command") for step in range(40)]
    assert _braking_time(moving, injected=1.0, now=2.0) is None
    assert _braking_time([*moving[:23], (1.12, "hold")], injected=1.0, now=2.0) == 1.12


@pytest.mark.realtime
def test_the_arm_and_the_record_outlive_the_daemon_and_a_full_disk(tmp_path):
    with contextlib.ExitStack() as stack:
        bed = FaultBed(Settings(), tmp_path, stack)
        for condition in ("kill-daemon", "kill-console", "disk-full"):
            sample = play(bed, condition, seed=0)
            assert [check for check in CHECKS if not sample[check]] == []
            assert sample["code"] in ("connection_lost", "restarted")


@pytest.mark.slow
def test_a_frozen_node_ends_a_lockstep_run_with_an_error():
    def serve_with_a_frozen_judge():
        with running_graph(Settings(clock="lockstep", stall_timeout_s=1)) as graph:
            graph.nodes["judge"].suspend()
            graph.serve(instruction())

    with pytest.raises(CarryOnError, match="no progress"):
        serve_with_a_frozen_judge()


@pytest.mark.realtime
def test_the_soak_counts_a_release_that_never_came_as_endless(tmp_path):
    (log := tmp_path / "times").write_text(
        "1.0 truth 1:7\n1.02 release 1:7\n1.05 truth 1:8\n1.1 truth 1:9\n1.1"
    )
    assert soak.step_times(log) == pytest.approx(np.array([[1.0, 0.05, 0.02], [1.05, 0.05, np.inf]]))


@pytest.mark.slow
def test_timing_lists_and_reflects_through_both_interfaces():
    times = timing.measure(Options(Settings()), "episodes", scale=1)
    assert {(one.feature, one.interface) for one in times if one.ms > 0} == {
        (feature, interface)
        for feature in ("list episodes", "reflect without replays")
        for interface in ("cli", "python")
    }
