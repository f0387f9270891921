import shutil

import pytest
from support import require
from web.rooms import client_for, write_files


@pytest.fixture
def folder(tmp_path):
    return write_files(tmp_path / "mill")


@pytest.fixture
def client(folder):
    with client_for(folder) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    require(chromium, "Chromium is not on PATH (apt-get install chromium)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """A page that fails its test on a script error, a policy violation or an outside request."""
    from playwright.sync_api import expect

    # The first question runs the models with nothing cached, perhaps on a busy machine.
    expect.set_options(timeout=240_000)
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(240_000)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
    page.on("request", lambda r: r.url.startswith(LOCAL) or faults.append(r.url))
    yield page
    context.close()
    assert faults == []


LOCAL = ("http://127.0.0.1:", "file:", "data:", "blob:")
