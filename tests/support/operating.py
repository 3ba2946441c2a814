"""What an operator does on the console's page."""

from playwright.sync_api import expect

CARROT = "Put the carrot in the bowl"


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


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
    page.get_by_label("Reason").fill("to look closer")
    click(page, "Start the takeover")
    shows(page, "Taken over")
