import shutil
import threading

import pytest

from meeplegym.table.host import Host
from meeplegym.table.server import Server
from meeplegym.table.shelf import Shelf

LAPTOP = {"width": 1440, "height": 800}


@pytest.fixture
def host(tmp_path):
    return Host(Shelf(tmp_path / "saves"))


@pytest.fixture
def url(host):
    server = Server(host)
    thread = threading.Thread(target=server.run)
    thread.start()
    yield server.url
    server.stop()
    thread.join()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if not (program := next(found, None)):
        pytest.skip("the browser tests need chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, url):
    """Fails the test on any console error, and on any request that leaves the table's server."""
    context = browser.new_context(viewport=LAPTOP)
    context.set_default_timeout(180_000)  # a game may have to be compiled
    context.errors = errors = []
    context.on("console", lambda said: said.type == "error" and errors.append(said.text))
    context.on("weberror", lambda error: errors.append(str(error.error)))
    context.on("request", lambda sent: sent.url.startswith(url) or errors.append(sent.url))
    yield context.new_page()
    context.close()
    assert errors == []
