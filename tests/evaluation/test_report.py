import base64
import re

import imageio_ffmpeg
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import made_up_episodes as made

from carryon.bench.suites import run_suite, suites
from carryon.config.settings import Settings
from carryon.episodes.reader import Episode
from carryon.errors import CarryOnError
from carryon.evaluation.report import write_report
from carryon.evaluation.report.figures import figure, plots
from carryon.evaluation.suite import Journal, Options, grouped, means, rates


def test_suites_are_found_by_their_run_function():
    assert {"nominal", "safety", "recording"} <= set(suites())
    assert not {"suite", "audit", "closed_loop", "report"} & set(suites())
    with pytest.raises(CarryOnError, match="Did you mean 'nominal'"):
        run_suite("nominl", Options(Settings()))


@pytest.mark.slow
def test_the_page_stands_alone_and_replays_each_kind_of_failure_across_a_resume(tmp_path):
    episode, options = Episode(made.episode(tmp_path, "ppss")), Options(Settings(), evidence=[])
    outcomes = [
        {"success": True},
        {"success": False, "code": "timeout"},
        {"success": False, "code": "timeout"},
        {"success": True, "violation": True},
        {"success": False, "reported_success": True, "reason": "<script>alert(1)</script>"},
    ]
    for seed, outcome in enumerate(outcomes):
        journal = Journal("made-up", options)
        journal.add("<b>full", "clean", seed, outcome | {"duration_s": seed}, episode)
    rows = [row | rates(g, "success") | means(g, "duration_s") for row, g in grouped(journal.finish())]
    page = write_report("made-up", options, rows).read_text()
    assert "<script" not in page and "<b>" not in page and "&lt;script&gt;" in page
    assert all(link.startswith("data:") for link in re.findall(r'(?:src|href)="([^"]*)', page))
    assert "11.8% to 76.9%" in page and "0.0368 to 3.96" in page
    assert all(kind in page for kind in ("timeout", "collision", "reported as a success, but not done"))
    videos = re.findall(r'data:video/mp4;base64,([^"]+)', page)
    (tmp_path / "clip.mp4").write_bytes(base64.b64decode(videos[0]))
    assert len(videos) == 3 and imageio_ffmpeg.count_frames_and_secs(tmp_path / "clip.mp4")[0] > 2
    assert not list((options.settings.home / "bench/replays").iterdir())


def test_any_rows_make_a_page():
    rows = [
        {
            "variant": "a",
            "condition": "x",
            "n": 1,
            "events": ["H1", "R2"],
            "ok": True,
            "p50_ms": float("nan"),
        },
        {"variant": "b", "condition": "all", "n": 1, "p50_ms": np.float64(2.5), "stop_ms": None},
    ]
    page = write_report("odd", Options(Settings()), rows).read_text()
    assert "H1, R2" in page and "p50 (ms)" in page
    assert write_report("empty", Options(Settings()), []).exists()


@given(st.lists(st.integers(-(10**9), 10**9), min_size=2, max_size=6).filter(any), st.integers(-9, 3))
def test_bars_are_to_scale_and_within_their_axis(numbers, power):
    values = [number * 10.0**power for number in numbers]
    rows = [{"variant": str(index), "condition": "all", "x": value} for index, value in enumerate(values)]
    [plot] = plots([{key: figure(row, key) for key in row} for row in rows])
    bars = plot.groups["all"]
    assert all(0 <= bar.start <= bar.end <= 100 for bar in bars)
    lengths = np.array([bar.end - bar.start for bar in bars])
    assert np.allclose(lengths / lengths.max(), np.abs(values) / np.abs(values).max(), atol=0.002)
