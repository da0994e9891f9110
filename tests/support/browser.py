"""Real Chromium for tests: the `page` fixture, and `watched_page()` for one of wider scope.

Both use Playwright's async API. The sync one keeps an event loop running in the main thread,
which breaks every later test that starts its own.
"""

import os
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    # No page under test can reach anything but loopback.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def find_chromium():
    """Skips the test when there is none, unless REQUIRE_BROWSER is set, as it is in CI."""
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up(f"no browser: none of {', '.join(_PROGRAMS)} is on PATH")
    return program


@asynccontextmanager
async def chromium():
    program = find_chromium()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=_FLAGS)
        try:
            yield browser
        finally:
            await browser.close()


@asynccontextmanager
async def watched_page():
    """Fails the test if a script crashed or the page broke its content security policy."""
    faults = []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    async with chromium() as browser:
        page = await browser.new_page(viewport={"width": 1100, "height": 800})
        page.on("console", note_violation)
        page.on("pageerror", faults.append)
        yield page
    assert not faults


@pytest.fixture
async def page():
    async with watched_page() as page:
        yield page


async def screenshots(page, name):
    """Saves the page in light and dark, wide and at phone width, if SCREENSHOT_DIR is set."""
    folder, size = os.environ.get("SCREENSHOT_DIR"), page.viewport_size
    if not folder:
        return
    for width in (390, size["width"]):
        await page.set_viewport_size(size | {"width": width})
        for scheme in ("dark", "light"):
            await page.emulate_media(color_scheme=scheme)
            path = Path(folder, f"{name}-{scheme}-{width}.png")
            # Hiding the caret injects a style, which a strict policy reports.
            await page.screenshot(path=path, full_page=True, caret="initial")
