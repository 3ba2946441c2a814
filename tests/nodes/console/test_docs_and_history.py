"""The examples of /docs make a past, which History shows after a restart."""

import os
import re
import shutil
import subprocess

import httpx
import pytest
from playwright.sync_api import expect
from support.driving import until
from support.operating import CARROT, click, opened

from carryon.clients.embeddings import fetch_embedding_model
from carryon.config.settings import Settings
from carryon.graph.launcher import running_graph
from carryon.skills.library import Library, Revision

pytestmark = pytest.mark.slow


def check_the_docs(page, station, folder):
    token = station.page_url.partition("#token=")[2]
    page.goto(f"{station.url}/docs")
    page.get_by_label("Token").fill(token)
    click(page, "Connect")
    expect(page.locator("#errors")).to_contain_text("409")
    headers = {"Authorization": f"Bearer {token}"}
    spec = httpx.get(f"{station.url}/openapi.json", headers=headers, trust_env=False).json()
    examples = page.locator("pre").all_text_contents()
    assert len(examples) == sum(map(len, spec["paths"].values()))
    inputs = ("Body_", "Request", "Command", "ArmCommand", "Meddle")
    for title, schema in spec["components"]["schemas"].items():
        if title.startswith(inputs):
            assert [name for name, field in schema["properties"].items() if "description" not in field] == []

    for example in examples:
        environment = {"PATH": os.environ["PATH"], "TOKEN": token}
        done = subprocess.run(
            example, shell=True, env=environment, cwd=folder, capture_output=True, text=True
        )
        assert done.returncode == 0 and not re.search('"code":"(refused|timeout)"', done.stdout), (
            example + done.stdout
        )
        # A person takes a moment over each.
        if "/tasks'" in example:
            until(lambda: station.latest().stage == "acting")
        elif "/commands" in example:
            station.follow("example-1")
    assert (folder / "replay.mp4").read_bytes()[4:8] == b"ftyp"


def check_the_history(page, station):
    click(page, "History")
    expect(page.locator("#past li")).to_have_text([re.compile(f"{CARROT}ana · .*Canceled, and .*Canceled")])
    click(page, "Show")
    expect(page.locator("#timeline")).to_contain_text("Cancels: an example")
    click(page, "Play the replay")
    video = page.locator("#replay")
    until(lambda: video.evaluate("video => video.ended && video.videoWidth > 0"))
    status = station.status("example-1")
    page.locator("#timeline li", has_text="Begins").click()
    begins = next(event.time for event in status.events if event.text.startswith("Begins"))
    assert video.evaluate("video => video.currentTime") == pytest.approx(
        begins - status.events[0].time, abs=0.1
    )
    expect(page.locator("#timeline li").last).to_have_class("ahead")

    shutil.rmtree(status.episode)
    click(page, "History")
    expect(page.locator("#past [aria-current]")).to_have_count(1)
    expect(page.locator("#replay-note")).to_have_text("This task has no recording.")


def test_every_example_works_and_its_task_is_replayed_after_a_restart(browser, tmp_path):
    fetch_embedding_model()
    settings = Settings(home=tmp_path / "home", clock="lockstep")
    proposal = Revision(scope="all", changes={"attempts": 2})
    Library(settings.home).add([proposal], origin="reflection", standing="pending")
    with running_graph(settings, private=False) as graph, browser.new_page() as page:
        check_the_docs(page, graph.station, tmp_path)
    with running_graph(settings, private=False) as graph, opened(browser, graph.station) as page:
        check_the_history(page, graph.station)
