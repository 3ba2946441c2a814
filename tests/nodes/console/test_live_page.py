"""Chromium against the real-time graph. On a loaded machine stale pictures stop the arm, and so the
operator of these tests resumes, or presses again, as a person would."""

import numpy as np
import pytest
from playwright.sync_api import expect
from support.driving import until
from support.operating import CARROT, click, give_a_reason, send, shows, take_over

from carryon.episodes.audit_log import AuditLog
from carryon.episodes.reader import Episode
from carryon.messages.control import ArmCommand
from carryon.messages.tasks import Command
from carryon.sim.world import World

pytestmark = pytest.mark.realtime


SETTINGS = {"clock": "realtime"}
PIXELS_OF = """([view, colour]) => {
  const canvas = document.querySelector(`${view} canvas`);
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) count += colour.every((c, i) => data[at + i] === c);
  return count;
}"""
RELEASED, OBSTACLE = (61, 220, 151), (255, 100, 100)


def helped_until(page, station, look):
    def look_or_help():
        status = station.latest()
        if status.state == "needs_human" and not status.ended:
            station.command(Command(kind="resume", task_id=status.request.task_id, operator="bo"))
        page.wait_for_timeout(50)
        seen = look(status)
        assert seen or not status.ended, status.reason
        return seen

    until(look_or_help)


def tool(station):
    return np.array(until(station.view)["arm"]["tool"])


def at_rest(station, seconds=0.5):
    """Where the tool is, if it stays there for that long in the rig's time."""
    first = until(station.view)
    last = until(lambda: (view := station.view()) and view["time"] > first["time"] + seconds and view)
    return np.allclose(first["arm"]["tool"], last["arm"]["tool"], atol=5e-4) and last["arm"]["tool"]


def hold(page, way, done):
    """Leaves the button pressed."""

    def keep_pressing():
        if not page.locator(".held").count():
            page.mouse.up()
            page.locator(f"[data-way={way}]").hover()
            page.mouse.down()
        page.wait_for_timeout(150)
        return done()

    until(keep_pressing)


def commands(home, station):
    entries = AuditLog(home).entries(station.latest().request.task_id)
    return [entry.body for entry in entries if entry.kind == "command"]


def test_a_request_is_paused_stopped_taken_over_and_each_time_goes_on_to_its_success(page, station):
    send(page, CARROT)
    expect(page.locator("#plan li")).to_have_text([f"{CARROT}."])
    helped_until(page, station, lambda _: page.evaluate(PIXELS_OF, ["[data-camera=external]", RELEASED]) > 10)
    page.locator("#pause").dblclick()
    shows(page, "Paused")
    expect(page.locator("#why")).to_have_text("Paused.")
    expect(page.locator("#phases [aria-current]")).to_have_count(1)
    until(lambda: at_rest(station))
    click(page, "Resume")

    helped_until(page, station, lambda status: status.stage == "acting")
    page.keyboard.press("Escape")
    expect(page.locator("#why")).to_have_text("The software stop is latched.")
    shows(page, "Paused")
    where = until(lambda: at_rest(station))
    click(page, "Resume")
    expect(page.locator("#toast")).to_have_text("The software stop is latched.")
    click(page, "Clear the stop")
    expect(page.locator("#why")).to_contain_text("resume", ignore_case=True)
    expect(page.locator("#why")).not_to_contain_text("is latched")
    assert at_rest(station) == pytest.approx(where, abs=1e-3) and station.latest().state == "paused"
    click(page, "Resume")

    helped_until(page, station, lambda status: status.phase in ("lift", "transfer"))
    click(page, "Take over")
    shows(page, "Paused")
    assert until(lambda: at_rest(station)), "before any reason is given"
    give_a_reason(page)
    click(page, "Hand back")
    helped_until(page, station, lambda status: status.state == "succeeded")
    shows(page, "Succeeded")
    expect(page.locator("#events")).to_contain_text("ana resumes.")
    expect(page.locator("#plan li")).to_have_attribute("data-tone", "good")


def test_cancel(page, station):
    start = tool(station)
    send(page, CARROT)
    helped_until(page, station, lambda _: np.linalg.norm(tool(station) - start) > 0.03)
    click(page, "Cancel")
    shows(page, "Canceled")
    assert at_rest(station)


def test_the_software_stop_is_always_in_view(page):
    stop = page.get_by_role("button", name="Software stop No substitute for the hardware stop")
    stop.click()
    expect(page.locator("#latched")).to_be_visible()
    for width, height in ((1440, 900), (1024, 768), (768, 1024), (390, 700)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(1e4, 1e4)")
        expect(stop).to_be_in_viewport(ratio=1)
        assert page.evaluate("scrollX") == 0


def test_the_shield_stops_a_jog_into_a_dropped_obstacle(page, station):
    station.reset(World().model_dump_json(), 0)
    take_over(page)
    hold(page, "down", lambda: tool(station)[2] < 0.27)
    page.mouse.up()
    start = until(lambda: at_rest(station))
    click(page, "Drop obstacle")
    until(lambda: page.evaluate(PIXELS_OF, ["#map", OBSTACLE]) > 20)
    assert at_rest(station, 3.0), "and by then the shield no longer takes the post for something that moves"
    post = np.median(until(station.view)["obstacles"], 0)
    assert post[0] > start[0] + 0.1 and abs(post[1] - start[1]) < 0.08
    hold(page, "near", lambda: "stopped the jog: an obstacle" in page.locator("#jog-note").inner_text())
    page.mouse.up()
    end = until(lambda: at_rest(station))
    assert start[0] + 0.01 < end[0] < post[0] and end[1:] == pytest.approx(start[1:], abs=0.01)
    hold(page, "away", lambda: tool(station)[0] < end[0] - 0.02)
    page.mouse.up()
    click(page, "Hand back")
    shows(page, "Succeeded")
    assert not Episode(station.latest().episode)["truth/collided"].any()


@pytest.mark.parametrize("loss", ["connection", "frozen tab"])
def test_a_held_jog_ends_with_its_page(page, station, home, loss):
    take_over(page)
    page.get_by_label("Hold: slow").check()
    start = tool(station)
    hold(page, "right", lambda: tool(station)[1] > start[1] + 0.01 and station.view()["owner"] == "operator")
    debugger = page.context.new_cdp_session(page)
    if loss == "connection":
        page.context.set_offline(True)
    else:
        debugger.send("Debugger.enable")
        debugger.send("Debugger.pause")
    before = tool(station)
    end = until(lambda: at_rest(station))
    assert end[1] - before[1] < 0.03 and station.latest().stage == "taken over"
    assert "jog_off" not in [command["kind"] for command in commands(home, station)[-1:]]
    if loss == "connection":
        expect(page.locator("#stale")).to_contain_text("The connection to the graph is lost")
        page.keyboard.press("Escape")
        expect(page.get_by_text("The stop was not acknowledged")).to_be_visible()
        expect(page.locator("#latched")).to_be_hidden()
        page.context.set_offline(False)
    else:
        debugger.send("Debugger.resume")
    expect(page.locator(".held")).to_have_count(0)
    expect(page.locator("#stale")).to_be_hidden()
    assert at_rest(station) == pytest.approx(end, abs=1e-3), "the button is still down"


def test_the_robot_copes_with_a_knock(page, station):
    send(page, CARROT)
    helped_until(page, station, lambda status: status.phase in ("lift", "transfer"))
    click(page, "Knock target")
    helped_until(page, station, lambda status: status.recoveries)
    expect(page.locator("#counts")).to_contain_text("recover")


def test_a_disarmed_arm_says_so_and_is_armed_by_a_named_operator(page, station):
    station.operate(ArmCommand(kind="disarm")).require_accepted()
    expect(page.locator("#why")).to_have_text("The arm takes no motion: it is not armed.")
    page.get_by_label("Operator").fill("")
    click(page, "Arm")
    expect(page.locator("#toast")).to_contain_text("Give your name")
    page.get_by_label("Operator").fill("ana")
    click(page, "Arm")
    expect(page.locator("#owner")).to_have_text("At rest")


def test_an_operator_judges_what_is_no_pick_and_place(page, station):
    send(page, "pick up the carrot", mode="Skip the planner")
    helped_until(page, station, lambda status: status.subtask and status.state != "validating")
    click(page, "Failed")
    shows(page, "Failed")
    expect(page.locator("#why")).to_have_text("Ana judges it failed.")


def test_a_frozen_shield_raises_the_banner(page, graph):
    graph.nodes["shield"].suspend()
    try:
        expect(page.locator("#stale")).to_contain_text("The shield does not answer")
    finally:
        graph.nodes["shield"].resume()
    expect(page.locator("#stale")).to_be_hidden()
