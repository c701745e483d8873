import shutil

import pytest
from linked_data import glossed, host, http, release, server, site  # noqa: F401
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs chromium on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """A phone's screen. No page may raise an error, break its own policy or leave its host."""
    faults = []
    with browser.new_context(viewport={"width": 360, "height": 720}) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        yield page
    assert faults == []


@pytest.fixture(params=["served", "published"])
def home(request):
    """The address of the live site, and then of the static one."""
    is_live = request.param == "served"
    return request.getfixturevalue("server")[0] if is_live else request.getfixturevalue("site")[1]
