"""The system's Chromium, headless and kept off the network."""

import contextlib
import shutil
from collections.abc import Iterator
from typing import TYPE_CHECKING

from carryon.errors import CarryOnError

if TYPE_CHECKING:
    from playwright.sync_api import Browser

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
)


@contextlib.contextmanager
def chromium() -> Iterator["Browser"]:
    try:
        from playwright.sync_api import sync_playwright
    except ImportError as error:
        raise CarryOnError('This needs Playwright: pip install ".[dev]" in a checkout.') from error
    if (program := next(filter(None, map(shutil.which, _PROGRAMS)), None)) is None:
        raise CarryOnError("This needs Chromium on the PATH, such as Debian's package chromium.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_FLAGS)
        with contextlib.closing(browser):
            yield browser
