"""What an operator does on the console's page."""

import contextlib

from playwright.sync_api import expect

CARROT = "Put the carrot in the bowl"
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@contextlib.contextmanager
def opened(browser, station):
    """Whatever a test does, the page breaks no policy, throws nothing and asks no other server."""
    context = browser.new_context(viewport={"width": 1100, "height": 800})
    context.set_default_timeout(PATIENCE_MS)
    page, faults, own = context.new_page(), [], (station.url, "data:", "blob:")
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog))
    page.on("console", lambda note: "Content Security Policy" in note.text and faults.append(note.text))
    context.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
    with contextlib.closing(context):
        page.goto(station.page_url)
        page.get_by_label("Operator").fill("ana")
        pictures_come(page)
        yield page
    assert not faults


def pictures_come(page):
    page.locator(".large .veil[hidden]").wait_for(state="attached")


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def double_click(page, button):
    """So slowly that the page has answered the first half, and changed, before the second."""
    button.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(400)


def shows(page, state):
    expect(page.locator("#state")).to_have_text(state)


def send(page, text, user="default", mode="Plan and act"):
    page.get_by_label("Request", exact=True).fill(text)
    page.locator("#user").fill(user)
    page.get_by_label("Mode").select_option(label=mode)
    with page.expect_response("**/tasks"):
        page.locator("#send").click()
    expect(page.locator("#title")).to_have_text(text)


def take_over(page):
    click(page, "Take over")
    give_a_reason(page)


def give_a_reason(page):
    page.get_by_label("Reason").fill("to look closer")
    click(page, "Start the takeover")
    shows(page, "Taken over")


def remember(page, kind, subject, value=""):
    page.get_by_label("Kind").select_option(kind)
    page.get_by_label("Subject", exact=True).fill(subject)
    page.get_by_label("Value, if any").fill(value)
    with page.expect_response("**/memory/entries?*") as added:
        click(page, "Add")
    if added.value.ok:
        expect(page.locator("#subject")).to_have_value("")
    return added.value.ok
