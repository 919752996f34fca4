import shutil
import threading

import pytest

from meeplegym.table.autosave import Autosave
from meeplegym.table.controller import Controller
from meeplegym.table.live_game import LiveGame
from meeplegym.table.saved_games import SavedGames
from meeplegym.table.server import Server
from meeplegym.table.work import Progress

LAPTOP = {"width": 1366, "height": 657}


@pytest.fixture
def table(tmp_path):
    return Controller(SavedGames(tmp_path / "saves"))


@pytest.fixture
def deal(table):
    """Seats a game at the table, and gives its autosave."""

    def deal(setup, seats, seed):
        seats = dict.fromkeys(setup.agents, "heuristic") | seats
        kept = Autosave(table.folder, LiveGame.deal(setup, seats, seed, Progress()))
        kept.begin()
        table.sit(kept)
        return kept

    return deal


@pytest.fixture
def url(table):
    server = Server(table)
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
    context.servers = servers = [url]
    context.on("request", lambda r: r.url.startswith(tuple(servers)) or errors.append(r.url))
    context.clock.install()  # so that a test need not wait out the pause between two moves
    yield context.new_page()
    context.close()
    assert errors == []
