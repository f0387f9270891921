import os
import shutil

import pytest
from support import require
from web.rooms import client_for, in_a_thread, write_files
from web.scripted import NEWS, two_causes

import tellings


@pytest.fixture(autouse=True)
def own_saved_reports(tmp_path_factory, monkeypatch):
    """The page lists the reports of every folder, so tests would see each other's."""
    monkeypatch.setenv("TELLINGS_DATA", os.fspath(tmp_path_factory.mktemp("data")))


@pytest.fixture
def folder(tmp_path):
    return write_files(tmp_path / "mill")


@pytest.fixture
def client(folder):
    with client_for(folder) as client:
        yield client


@pytest.fixture
def scripted(monkeypatch):
    """Accounts and outlines that need no model."""
    monkeypatch.setattr("tellings.accounts.finding.find_accounts", two_causes)
    monkeypatch.setitem(tellings.Library.outline.__kwdefaults__, "ranker", "bm25")


@pytest.fixture
def news(tmp_path, scripted):
    return write_files(tmp_path / "news", NEWS)


@pytest.fixture
def newsroom(news):
    with in_a_thread(news) as room:
        yield room


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def browser(downloads):
    from playwright.sync_api import sync_playwright

    name = os.environ.get("TELLINGS_TEST_BROWSER", "chromium")
    program = shutil.which(name)
    require(program, f"{name} is not on PATH (apt-get install {name})")
    options = {"executable_path": program, "downloads_path": downloads}
    with sync_playwright() as playwright:
        if "firefox" in name:  # This channel drives a stock Firefox, over WebDriver BiDi.
            # The panel that lists downloads would take the keyboard.
            options["firefox_user_prefs"] = {"browser.download.alwaysOpenPanel": False}
            yield playwright.firefox.launch(channel="moz-firefox", **options)
        else:
            yield playwright.chromium.launch(**options)


@pytest.fixture
def page(browser, downloads, request):
    """A page that fails its test on a script error, a policy violation or an outside request."""
    from playwright.sync_api import expect

    # The first question runs the models with nothing cached, perhaps on a busy machine.
    patience = 40_000 if "scripted" in request.fixturenames else 240_000
    expect.set_options(timeout=patience)
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(patience)
    page, faults = context.new_page(), []
    page.downloads = downloads
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
    page.on("request", lambda r: r.url.startswith(LOCAL) or faults.append(r.url))
    yield page
    context.close()
    assert faults == []


LOCAL = ("http://127.0.0.1:", "file:", "data:", "blob:")
