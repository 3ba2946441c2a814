"""The page and the API where the clock doesn't matter, against a lock-step graph."""

import contextlib
import math
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image
from playwright.sync_api import Error, expect
from support.driving import instruction, until
from support.operating import CARROT, click, double_click, pictures_come, remember, send, shows, take_over

from carryon.bench.planning.pictures import photograph
from carryon.clients.station import new_task_id
from carryon.config.settings import Settings
from carryon.episodes.audit_log import AuditLog
from carryon.episodes.format import episode_path
from carryon.episodes.reader import Episode
from carryon.errors import CarryOnError
from carryon.messages.planning import Request
from carryon.messages.tasks import Command
from carryon.messages.view import Meddle
from carryon.nodes.console.server import choose_token, listen
from carryon.sim.world import World, load_world
from carryon.skills.library import Library

pytestmark = pytest.mark.slow


SETTINGS = {"clock": "lockstep", "console_names": "kitchen.test"}
MARKUP = "<img src=x onerror=alert(1)>"


def test_a_user_named_script_is_shown_as_that(page):
    page.get_by_label("Operator").fill(MARKUP)
    send(page, f"I like bread. {MARKUP}", user="<script>", mode="Plan only")
    expect(page.locator("#asker")).to_have_text("for <script>, a new user")
    expect(page.locator("#events")).to_contain_text(f"<script>: “I like bread. {MARKUP}”")
    expect(page.locator("#cancel")).to_be_disabled()
    click(page, "Memory")
    expect(page.locator("#whose")).to_have_value("<script>")
    expect(page.locator("#entries")).to_contain_text(MARKUP)
    assert page.locator("body script, img[onerror]").count() == 0
    with pytest.raises(Error, match="TrustedHTML"):
        page.evaluate("document.body.innerHTML = '<b>'")


def test_user_stays_as_set_until_the_operator_chooses_to_answer_anothers_question(page, station):
    page.locator("#user").fill("vera")
    page.get_by_label("Mode").select_option(label="Skip the planner")
    page.get_by_label("Request", exact=True).fill("a draft")
    page.reload()
    station.serve(
        Request(task_id="asked", text="I'm on a special diet. Serve me food.", user="bo", mode="plan")
    )
    shows(page, "Question")
    kept = [page.locator(field).input_value() for field in ("#user", "#mode", "#text", "#operator")]
    assert kept == ["vera", "instruction", "a draft", "ana"]
    expect(page.locator("#reply")).to_be_hidden()
    click(page, "Answer as bo")
    expect(page.locator("#reply")).to_contain_text("?")
    page.get_by_placeholder("Your answer").fill("I'm vegetarian")
    click(page, "Answer")
    shows(page, "Planned")
    status = station.latest()
    assert status.conversation == station.status("asked").conversation and status.request.mode == "plan"
    assert status.subtasks and status.subtasks[0].target != "steak"


def test_what_moves_nothing_is_never_shown_as_a_success(page):
    for text, mode, state in (
        ("put it on the plate", "Plan and act", "Question"),
        (CARROT, "Plan only", "Planned"),
        ("I like bread", "Plan and act", "Answered"),
    ):
        send(page, text, user=state, mode=mode)
        shows(page, state)
        expect(page.locator("#state")).not_to_have_attribute("data-tone", "good")


def test_bad_pictures_are_refused_by_name_when_attached_and_no_text_is_lost(page, tmp_path):
    picture = Image.effect_noise((64, 64), 60).convert("RGB")
    good = [f"{number}.jpg" for number in range(9)]
    for name in (*good, "moving.gif"):
        picture.save(tmp_path / name)
    (tmp_path / "cut.jpg").write_bytes((tmp_path / good[0]).read_bytes()[:1200])
    page.get_by_label("Reference image").set_input_files(
        [tmp_path / n for n in ("moving.gif", "cut.jpg", *good)]
    )
    expect(page.locator("#unattached")).to_have_text(
        re.compile("moving.gif is not.*cut.jpg is not.*8.jpg is not", re.S)
    )
    expect(page.locator("#thumbnails img")).to_have_count(8)

    page.locator("#text").focus()
    page.keyboard.insert_text(text := "Serve me food. " * 300 + "I am allergic to peanuts.")
    click(page, "Send")
    expect(page.locator("#toast")).to_contain_text("the limit is 4,000")
    expect(page.locator("#text")).to_have_value(text)

    page.keyboard.press("Escape")
    send(page, "Bring me this")
    shows(page, "Rejected")
    expect(page.locator("#text")).to_have_value("Bring me this")
    expect(page.locator("#thumbnails img")).to_have_count(8)
    click(page, "Clear the stop")
    expect(page.locator("#why")).not_to_contain_text("is latched")


def test_a_picture_matches_in_a_built_in_scene_and_is_forgotten_only_after_asking(page, tmp_path):
    photograph(["carrot"], 1, seed=5)["carrot"][0].save(tmp_path / "this.png")
    for text in ("Bring me this", "This is my mascot"):
        page.get_by_label("Reference image").set_input_files(tmp_path / "this.png")
        send(page, text, user="cy", mode="Plan only")
        expect(page.locator("#cancel")).to_be_disabled()
        if text == "Bring me this":
            expect(page.locator("#plan")).to_contain_text("carrot")
    click(page, "Memory")
    expect(page.locator("#entries img")).to_have_js_property("naturalWidth", 160)
    click(page, "Forget")
    expect(page.locator("#entries")).to_contain_text("Its picture cannot be brought back")
    click(page, "Yes, forget it")
    expect(page.locator("#entries li")).to_have_count(0)
    page.locator("#memory-versions li", has_text="Added").get_by_role("button").click()
    expect(page.locator("#toast")).to_contain_text("The picture of 'mascot' is gone")


def test_foods_typed_on_the_page_are_enforced_or_refused(page, station):
    def serves(user, food):
        request = Request(task_id=new_task_id(), text=f"Put the {food} in the bowl", user=user, mode="plan")
        return station.serve(request).decision

    click(page, "Memory")
    typed = [
        ("wheat", "peanut"),
        ("allergic to peanuts",),
        ("peanuts, shellfish",),
        ("Peanuts.",),
        ("penuts",),
    ]
    for number, entry in enumerate(typed):
        page.locator("#whose").fill(f"Eve {number}")
        if remember(page, "allergy", *entry):
            assert serves(f"eve {number}", "peanut bar") == "decline", entry
        else:
            expect(page.locator("#toast")).to_contain_text("peanut")
            expect(page.locator("#subject")).to_have_value(entry[0])
    assert serves("eve 0", "bread") == "decline"
    page.locator("#whose").fill("Flo")
    page.keyboard.press("Tab")
    expect(page.locator("#newcomer")).to_contain_text("“Flo” is a new user")
    assert remember(page, "only", "vegetables, bread")
    expect(page.locator("#newcomer")).to_be_hidden()
    assert [serves("flo", food) for food in ("carrot", "bread", "steak")] == ["act", "act", "decline"]
    assert remember(page, "note", "dose", "Give 0,3 mg; call Dr. McKay")
    expect(page.locator("#entries")).to_contain_text("Give 0,3 mg; call Dr. McKay")


def test_a_double_click_forgets_one_entry_and_never_a_restriction(page):
    page.locator("#user").fill("gus")
    click(page, "Memory")
    for kind, food in (("like", "bread"), ("like", "carrot"), ("allergy", "peanut")):
        assert remember(page, kind, food)
    forget = page.get_by_role("button", name="Forget", exact=True)
    double_click(page, forget.first)
    expect(page.locator("#entries li")).to_have_text([re.compile("carrot"), re.compile("peanut")])
    double_click(page, forget.last)
    click(page, "Keep it")
    page.get_by_role("button", name="Roll back").last.click()
    expect(page.locator("#memory-versions")).to_contain_text("Restrictions added since v0")
    expect(page.locator("#entries li")).to_have_count(2)


def test_memory_is_edited_and_rolled_back(page, station):
    def served():
        request = Request(task_id=instruction().task_id, text=CARROT, user="di", mode="plan")
        return station.serve(request).decision == "act"

    page.locator("#user").fill("di")
    click(page, "Memory")
    assert remember(page, "allergy", "carrot")
    expect(page.locator("#entries")).to_contain_text("allergic to carrot")
    assert not served()
    click(page, "Edit")
    page.get_by_label("New subject").fill("peanut")
    click(page, "Save")
    expect(page.locator("#entries")).to_contain_text("allergic to peanut")
    assert served()
    click(page, "Forget")
    click(page, "Yes, forget it")
    expect(page.locator("#entries li")).to_have_count(0)
    page.locator("#memory-versions li", has_text="Added: allergic to carrot").get_by_role("button").click()
    expect(page.locator("#entries")).to_contain_text("rolled back to v1 in the console by ana")
    assert not served()


def test_a_user_is_erased_from_the_page_after_a_question(page, station, home):
    station.serve(Request(task_id="told", user="Eve", text="I am allergic to peanuts, says Dr. Quixote"))
    page.locator("#user").fill("eve")
    click(page, "Memory")
    expect(page.locator("#entries")).to_contain_text("Quixote")
    click(page, "Erase user")
    assert "Quixote" in station.status("told").request.text
    click(page, "Yes, erase")
    expect(page.locator("#entries li")).to_have_count(0)
    assert station.status("told").request.text == "[erased]"
    assert [file for file in home.rglob("*") if file.is_file() and b"uixote" in file.read_bytes()] == []


def test_a_skill_is_edited_and_rolled_back(page, home, http):
    library = Library(home)
    before = library.current()
    click(page, "Skills")
    page.locator("[name=grasp_depth]").fill("0.011")
    page.locator("#scope").select_option("object:carrot")
    page.get_by_role("button", name="Save as a new version").dblclick()
    expect(page.locator("#skill-versions")).to_contain_text("For the carrot: grasp depth 0.011")
    again = {"scope": "object:carrot", "changes": {"grasp_depth": 0.011}, "operator": "bo"}
    assert http.post("/skills", json=again).json()["number"] == before.number + 1
    edited = library.current()
    assert edited.author == "ana" and edited.skill("carrot").grasp_depth == 0.011
    assert edited.skill("bread") == before.skill("bread")
    page.get_by_role("button", name="Roll back").first.click()
    expect(page.locator("#skill-versions")).to_contain_text(f"Back to v{before.number}")
    assert library.current().rules == before.rules
    refused = http.post("/skills", json={"scope": "all", "changes": {"travel_speed": 9}, "operator": "ana"})
    assert refused.status_code == 400 and "travel_speed" in refused.text


def test_a_step_of_the_jog_and_the_way_home(page, station):
    take_over(page)
    start = station.view()["arm"]["tool"]
    page.keyboard.press("PageUp")
    until(lambda: (view := station.view()) and view["arm"]["tool"][2] > start[2] + 0.007)
    click(page, "Hand back")
    click(page, "Go home")
    expect(page.locator("#title")).to_have_text("Go home")
    shows(page, "Succeeded")


def paused_when(page, station, moment):
    """The lock-step clock outruns a click, so the task is paused over the API."""
    send(page, CARROT)
    task = until(lambda: (status := station.latest()) and (moment(status) or status.ended) and status)
    station.command(Command(kind="pause", task_id=task.request.task_id)).require_accepted()
    shows(page, "Paused")


def succeeded(page, station):
    """By the page's word, and by the simulator's truth."""
    status = station.follow(station.latest().request.task_id)
    assert status.code == "done", status.reason
    shows(page, "Succeeded")
    assert not Episode(status.episode)["truth/collided"].any()
    assert not until(station.view)["arm"]["grasping"]
    return status


@pytest.mark.parametrize("text", [f"{CARROT}, please", "Put that down"])
def test_a_load_that_a_cancel_left_in_the_gripper_is_placed(page, station, text):
    world = load_world("lunch", 1)
    bowl = next(item.position for item in world.objects if item.name == "bowl")

    def above_the_bowl(_):
        arm = until(station.view)["arm"]
        return arm["grasping"] and math.dist(arm["tool"][:2], bowl) < 0.12

    paused_when(page, station, above_the_bowl)
    click(page, "Cancel")
    shows(page, "Canceled")
    expect(page.locator("#gripper")).to_contain_text("Holds")
    send(page, text)
    assert "already" not in succeeded(page, station).reply


@pytest.mark.parametrize("seed", [0, 1, 3])
def test_the_default_obstacle_and_knock_are_logged_and_leave_the_task_possible(page, station, seed):
    station.reset(load_world("lunch", seed).model_dump_json(), seed)
    paused_when(page, station, lambda status: status.stage == "acting")
    for button, logged in (("Drop obstacle", "Drops an obstacle at"), ("Knock target", "Knocks the carrot")):
        click(page, button)
        expect(page.locator("#events")).to_contain_text(logged)
    click(page, "Resume")
    succeeded(page, station)


def test_a_retarget_to_the_destination_is_refused(page, station):
    paused_when(page, station, lambda status: status.stage == "acting")
    take_over(page)
    page.get_by_label("New target").select_option("bowl")
    click(page, "Retarget")
    expect(page.locator("#toast")).to_contain_text("bowl")
    expect(page.locator("#plan li")).to_have_text([f"{CARROT}."])


def test_the_pad_says_why_a_step_against_a_post_moves_nothing(page, station):
    station.reset(World().model_dump_json(), 0)
    take_over(page)
    task_id = station.latest().request.task_id

    def jog(*displacement):
        order = Command(kind="jog", task_id=task_id, operator="ana", displacement=displacement)
        station.command(order).require_accepted()
        until(lambda: until(station.view)["owner"] == "nobody")

    for _ in range(2):
        jog(0, 0, -0.08)
    click(page, "Drop obstacle")
    dropped = until(lambda: (view := station.view()) and view["obstacles"] and view)["time"]
    until(lambda: until(station.view)["time"] > dropped + 3)  # until then it counts as moving
    for _ in range(3):
        jog(0.1, 0, 0)
    told = len(station.latest().events)
    page.keyboard.press("ArrowDown")
    until(lambda: any("obstacle" in event.text for event in station.latest().events[told:]))
    expect(page.locator("#jog-note")).to_contain_text("obstacle")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#jog-note")).to_contain_text("Directions are")


def test_a_time_out_before_an_obstacle_names_it(page, station):
    carrot = next(item.position for item in load_world("lunch", 1).objects if item.name == "carrot")
    station.meddle(Meddle(kind="obstacle", position=carrot)).require_accepted()
    station.serve(replace(instruction(), timeout_s=3.0))
    shows(page, "Failed")
    expect(page.locator("#why")).to_have_text(re.compile("Timed out.*obstacle"))


@pytest.mark.parametrize("names", [["top"], ["left_side", "map", "<b>", "hand"]])
def test_the_page_shows_whatever_cameras_and_joints_a_view_has(page, names):
    def other_rig(route):
        overview = route.fetch().json()
        if scene := overview["scene"]:
            scene["cameras"] = [scene["cameras"][0] | {"name": name} for name in names]
            scene["arm"]["joints"] = [math.pi / 2] * 5
        route.fulfill(json=overview)

    page.route("**/view?*", other_rig)
    page.reload()
    expect(page.locator(".veil[hidden]")).to_have_count(len(names))
    expect(page.locator("#joints")).to_have_text("90 90 90 90 90")
    tiles = page.locator("#views figure").all()
    assert [tile.get_attribute("data-camera") for tile in tiles] == [*names, None]
    for tile in tiles:
        expect(tile).to_be_in_viewport(ratio=0.99)
        assert tile.bounding_box()["height"] > 100
    page.unroute_all(behavior="wait")


def test_a_stop_shows_while_the_clock_stands_still(page):
    page.keyboard.press("Escape")
    expect(page.locator("#latched")).to_be_visible()


def test_the_apis_page_opens_from_the_console(page):
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="API").click()
    expect(opened.value.locator("#errors")).to_contain_text("The arm is busy")


def test_a_wrong_token_gets_nothing_until_the_right_one_is_given(page, station):
    assert "token" not in page.url
    page.goto(f"{station.url}/#token=wrong")
    expect(page.get_by_text("This console needs its token")).to_be_visible()
    expect(page.locator("#operate")).to_be_hidden()
    page.get_by_label("Token").fill(station.page_url)
    click(page, "Connect")
    pictures_come(page)
    expect(page.locator("#operate")).to_be_visible()


def test_another_sites_page_is_refused_even_with_the_token(browser, station, http, tmp_path):
    def files(*arguments):
        return SimpleHTTPRequestHandler(*arguments, directory=tmp_path)

    with ThreadingHTTPServer(("127.0.0.1", 0), files) as site, contextlib.closing(browser.new_page()) as page:
        threading.Thread(target=site.serve_forever).start()
        page.goto(origin := f"http://127.0.0.1:{site.server_port}")
        site.shutdown()
        call = "([url, Authorization]) => fetch(url, {method: 'POST', headers: {Authorization}})"
        with pytest.raises(Error, match="Failed to fetch"):
            page.evaluate(call, [f"{station.url}/stop", http.headers["Authorization"]])
    for foreign in (origin, "null"):
        assert http.post("/stop", headers={"Origin": foreign}).status_code == 403
    assert not until(station.view)["arm"]["stopped"]


def test_every_route_needs_the_token_and_a_known_host(http):
    for path, methods in http.get("/openapi.json").json()["paths"].items():
        for method in methods:
            assert http.request(method, path, headers={"Authorization": "Bearer no"}).status_code == 401
    hosts = {
        "localhost:9": 200,
        "[::1]:9": 200,
        "Kitchen.test": 200,
        "other.test": 403,
        "localhost.test": 403,
    }
    for path in ("/", "/health"):
        assert {host: http.get(path, headers={"Host": host}).status_code for host in hosts} == hosts
    assert http.get("/page/%2e%2e/api.py").status_code == 404


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/tasks", '{"task_id": "a", "text": "\\ud800"}', "Unicode"),
        ("/tasks", '{"task_id": "a", "text": "b", "timeout_s": NaN}', "timeout_s"),
        ("/tasks", '{"task_id": "a", "text": NaN}', "body.text"),
        ("/tasks", "[" * 100_000, "body"),
        ("/tasks/a/commands", '{"kind": "jog", "velocity": [NaN, 0, 0]}', "finite"),
        ("/simulation/meddle", '{"kind": "obstacle", "position": [1]}', "x and y"),
        ("/memory/entries?user=a", '{"kind": "diet", "subject": "vegen"}', "vegan"),
        ("/memory/roll-back?user=a", '{"version": 7}', "versions 0 to 0"),
    ],
    ids=range(8),
)
def test_bad_input_is_refused_with_its_cause(http, path, body, cause):
    answer = http.post(path, content=body, headers={"Content-Type": "application/json"})
    assert answer.is_client_error and cause in answer.json()["detail"]


def test_no_limit_refuses_the_stop(http, station, home):
    def refused(_):
        return http.post("/unlatch", json={"operator": ""}).status_code == 429

    with ThreadPoolExecutor(8) as threads:
        until(lambda: any(list(threads.map(refused, range(100)))))
        flood = threads.map(refused, range(200))
        replies = [http.post("/stop", json={"operator": "x" * 999}).json()["code"] for _ in range(10)]
        assert any(list(flood)) and replies == ["accepted"] * 10
    assert AuditLog(home).entries("")[-1].body["operator"] == "x" * 200
    station.unlatch("the client waits its turn").require_accepted()


def test_the_console_listens_on_one_address_only():
    with listen(Settings(console_host="127.0.0.2")) as listener:
        host, port = listener.getsockname()
        assert host == "127.0.0.2"
        with pytest.raises(CarryOnError, match="cannot listen"):
            listen(Settings(console_host=host, console_port=port))
    with pytest.raises(CarryOnError, match="one address"):
        listen(Settings(console_host="0.0.0.0"))


def test_the_token_is_new_each_time_unless_a_long_one_is_given(monkeypatch):
    assert choose_token(Settings()) != choose_token(Settings())
    monkeypatch.setenv("CARRYON_CONSOLE_TOKEN", "k" * 16)
    assert choose_token(Settings()) == "k" * 16 != choose_token(Settings(private=True))
    monkeypatch.setenv("CARRYON_CONSOLE_TOKEN", "short")
    with pytest.raises(CarryOnError, match="16 to 200"):
        choose_token(Settings())


def test_an_id_whose_episode_another_home_recorded_is_refused(http, station, home):
    taken = episode_path(home / "episodes", "taken")
    taken.mkdir(parents=True)
    response = http.post("/tasks", json={"task_id": "taken", "text": "Serve me food"})
    assert response.status_code == 400 and str(taken) in response.text
