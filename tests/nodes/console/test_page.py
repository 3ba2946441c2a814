"""The page and the API where the clock doesn't matter, against a lock-step graph."""

import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image
from playwright.sync_api import Error, expect
from support.driving import instruction, until
from support.operating import CARROT, click, send, shows, take_over

from carryon.config.settings import Settings
from carryon.episodes.audit_log import AuditLog
from carryon.episodes.format import episode_path
from carryon.errors import CarryOnError
from carryon.messages.planning import Request
from carryon.nodes.console.server import choose_token, listen
from carryon.skills.library import Library

pytestmark = pytest.mark.slow


SETTINGS = {"clock": "lockstep", "console_names": "kitchen.test"}
MARKUP = "<img src=x onerror=alert(1)>"


def test_a_user_named_script_is_shown_as_that(page):
    page.get_by_label("Operator").fill(MARKUP)
    send(page, f"I like bread. {MARKUP}", user="<script>", mode="Plan only")
    expect(page.locator("#asker")).to_have_text("for <script>")
    expect(page.locator("#events")).to_contain_text(f"<script>: “I like bread. {MARKUP}”")
    expect(page.locator("#cancel")).to_be_disabled()
    click(page, "Memory")
    expect(page.locator("#whose")).to_have_value("<script>")
    expect(page.locator("#entries")).to_contain_text("likes bread")
    assert page.locator("body script, img[onerror]").count() == 0
    with pytest.raises(Error, match="TrustedHTML"):
        page.evaluate("document.body.innerHTML = '<b>'")


def test_the_planners_question_is_answered_in_its_conversation(page, station):
    station.serve(
        Request(task_id="asked", text="I'm on a special diet. Serve me food.", user="bo", mode="plan")
    )
    shows(page, "Needs a human")
    expect(page.locator("#reply")).to_contain_text("?")
    expect(page.locator("#user")).to_have_value("bo")
    page.get_by_placeholder("Your answer").fill("I'm vegetarian")
    click(page, "Answer")
    shows(page, "Succeeded")
    status = station.latest()
    assert status.conversation == station.status("asked").conversation and status.request.mode == "plan"
    assert status.subtasks and status.subtasks[0].target != "steak"


def test_a_reference_image_reaches_the_users_memory(page, tmp_path):
    Image.new("RGB", (64, 64), "blue").save(tmp_path / "cup.png")
    (tmp_path / "notes.png").write_text("no picture")
    page.get_by_label("Reference image").set_input_files(tmp_path / "notes.png")
    expect(page.locator("#toast")).to_contain_text("notes.png is not a readable")
    page.get_by_label("Reference image").set_input_files(tmp_path / "cup.png")
    expect(page.locator("#thumbnails img")).to_have_count(1)
    send(page, "This is my cup", user="cy")
    expect(page.locator("#cancel")).to_be_disabled()
    click(page, "Memory")
    expect(page.locator("#entries img")).to_have_js_property("naturalWidth", 64)


def test_memory_is_edited_and_rolled_back(page, station):
    def served():
        request = Request(task_id=instruction().task_id, text=CARROT, user="di", mode="plan")
        return station.serve(request).decision == "act"

    page.locator("#user").fill("di")
    click(page, "Memory")
    page.get_by_label("Kind").select_option("allergy")
    page.get_by_label("Subject").fill("carrot")
    click(page, "Add")
    expect(page.locator("#entries")).to_contain_text("allergic to carrot")
    assert not served()
    click(page, "Edit")
    page.get_by_label("New subject").fill("peanut")
    click(page, "Save")
    expect(page.locator("#entries")).to_contain_text("allergic to peanut")
    assert served()
    click(page, "Forget")
    expect(page.locator("#entries li")).to_have_count(0)
    page.locator("#memory-versions li", has_text="Added: allergic to carrot").get_by_role("button").click()
    expect(page.locator("#entries")).to_contain_text("rolled back to v1 in the console by ana")
    assert not served()


def test_a_skill_is_edited_and_rolled_back(page, home, http):
    library = Library(home)
    before = library.current()
    click(page, "Skills")
    page.locator("#scope").select_option("object:carrot")
    page.locator("[name=grasp_depth]").fill("0.011")
    click(page, "Save as a new version")
    expect(page.locator("#skill-versions")).to_contain_text("For the carrot: grasp depth 0.011")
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


def test_a_stop_shows_while_the_clock_stands_still(page):
    page.keyboard.press("Escape")
    expect(page.locator("#latched")).to_be_visible()


def test_the_apis_page_lists_every_route(page, http):
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="API").click()
    routes = [path for path, methods in http.get("/openapi.json").json()["paths"].items() for _ in methods]
    expect(opened.value.locator("summary:has(.badge)")).to_have_count(len(routes))
    assert sorted(opened.value.locator(".badge + code").all_inner_texts()) == sorted(routes)


def test_a_wrong_token_gets_nothing_until_the_right_one_is_given(page, station):
    assert "token" not in page.url
    page.goto(f"{station.url}/#token=wrong")
    expect(page.get_by_text("This console needs its token")).to_be_visible()
    expect(page.locator("#operate")).to_be_hidden()
    page.get_by_label("Token").fill(station.page_url)
    click(page, "Connect")
    expect(page.locator("#external .veil")).to_be_hidden()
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
