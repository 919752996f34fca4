"""The page in headless Chromium, used as a person would use it."""

import json
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

import meeplegym as mg
from meeplegym.envs.core.presentation import Clause, Objective, Presentation, Standing
from meeplegym.envs.interfaces.asking import decide
from meeplegym.envs.registry import BUILT_IN, find_game
from meeplegym.envs.runtime import saves
from meeplegym.envs.runtime.setup import Setup
from meeplegym.table.lobby import Lobby
from meeplegym.table.work import Progress

from support.cli import run

pytestmark = pytest.mark.xdist_group("browser")

ALONE, RIVALS = {"player_0": "human"}, {"player_0": "human", "player_1": "human"}
MARKUP = "<img src=x onerror=alert(1)><b>&amp;"
# A point at which this thing, and not one on top of it, takes the click.
SPOT = """name => {
  for (const thing of document.querySelectorAll(`.legal[data-action~="${name}"]`)) {
    const box = thing.querySelector(":scope > .halo").getBoundingClientRect();
    for (const down of [0.5, 0.25, 0.1, 0.9]) for (const across of [0.5, 0.2, 0.8]) {
      const [x, y] = [box.x + box.width * across, box.y + box.height * down];
      if (document.elementFromPoint(x, y).closest(".legal") === thing) return [x, y];
    }
  }
}"""


def settle(page):
    """Until the page has drawn the answer, and will take another move."""
    page.wait_for_selector("body[aria-busy=false]", state="attached")
    page.clock.fast_forward(500)


def press(page, selector):
    page.click(selector)
    settle(page)


def visit(page, url):
    page.goto(url)
    settle(page)


def enter(page, url, game):
    visit(page, url)
    press(page, f"#games [value={game}]")


def start(page, seed="1"):
    page.fill("#seed", seed)
    page.click("#start")
    page.wait_for_selector("#board svg")
    settle(page)


def click_move(page, name):
    """On the board if the move is there. Gives whether it was."""
    if spot := page.evaluate(SPOT, name):
        page.mouse.click(*spot)
        settle(page)
    if not spot or page.is_visible("#menu"):
        page.click(f"{'#menu' if spot else '#moves'} [value='{name}']", force=True)
        settle(page)
    return bool(spot)


def key(page, *keys):
    for name in keys:
        page.keyboard.press(name)
        settle(page)


def shown(page):
    return [page.text_content(part) for part in ("#board", "#prompt", "#moves", "#log")]


def focused(page, selector):
    return page.evaluate("selector => document.activeElement.matches(selector)", selector)


def moves_made(kept):
    return sum(moment.seat in kept.game.humans for moment in kept.game.past)


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_game_is_played_to_its_end_by_clicking_then_replayed(page, url, table, game):
    enter(page, url, game)
    start(page)
    (kept,) = table.games
    player, on_board, clicks = mg.load_agent("heuristic"), 0, 0
    while not kept.game.over:
        before = kept.game.position
        action = decide(player, before)
        on_board += click_move(page, before.setup.action_names[action])
        assert kept.game.position.actions[len(before.actions)] == action
        clicks += 1
        if clicks == 5:
            press(page, "#save")
            at_save = page.text_content("#board")
    assert on_board > clicks / 4

    rewards, seats = kept.game.position.state.flow.rewards, kept.game.setup.seat_names
    own = {1: "won", 0: "drew", -1: "lost"}[rewards[0]]
    assert page.inner_text("#prompt").startswith(f"Game over: you {own}")
    results = page.locator("#ending h3").all_inner_texts()
    assert results[0].endswith(f"(you) {own}") and len(results) == len(seats)
    assert sum(result.endswith(" won") for result in results) == list(rewards).count(1)
    assert page.inner_text("#ending > p") == table.look()["ending"]["why"]
    assert not any(seat in page.text_content("#table") for seat in seats)

    last = len(kept.game.position.actions)
    press(page, "#review")
    assert page.inner_text("#count") == f"0 of {last}"
    press(page, "#forward")
    assert page.locator("#moves .chosen").count() == 1
    press(page, "#last")
    assert page.inner_text("#prompt").startswith("Game over")

    press(page, "#show-lobby")
    press(page, "#continue")
    assert page.text_content("#board") == at_save


def test_an_ending_lays_out_scores_and_objectives(page, url, deal, duel):
    def standing(state, setup, seat):
        ways = [[Clause("Rich", True), Clause("Alive", False)], [Clause("Lucky", not seat)]]
        score = [("Hits", 5 + seat), ("Misses", -2)]
        return Standing(fate="Went home.", score=score, objectives=[Objective("Rule", ways)])

    game = replace(find_game(duel), presentation=Presentation(standing=standing))
    deal(Setup(game, engine="interpreted"), {}, 1)
    visit(page, url)
    rows = [row.split("\t") for row in page.locator("#ending tr").all_inner_texts()]
    totals = dict(zip(rows[0], rows[-1], strict=True))
    assert totals == {"Score": "Total", "Player 1": "3", "Player 2": "4"}
    said = " ".join(page.inner_text("#ending article:has(h3:has-text('Player 2'))").split())
    assert said.endswith("Went home. Rule: ✗ missed ✓ met Rich ✗ missed Alive or ✗ missed Lucky")


def test_a_killed_server_has_lost_nothing(page, url, table):
    arguments = ["play", "boss_battle", "--no-browser", "--saves", table.folder.folder]
    command = [sys.executable, "-m", "meeplegym", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            first = next(word for word in process.stdout.readline().split() if "://" in word)
            page.context.servers.append(first)
            visit(page, first)
            start(page)
            for _ in range(6):
                key(page, "Enter")
            before = shown(page)
        finally:
            process.kill()
    visit(page, url)
    assert focused(page, "#continue")
    assert "Round 1" in page.inner_text("#latest")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    for _ in range(2):  # the second is too soon to be a move
        page.keyboard.press("Enter")
        page.wait_for_selector("body[aria-busy=false]", state="attached")
    assert shown(page) == before
    assert moves_made(table.games[0]) == 6


def test_one_press_is_one_move(page, url, deal, duel):
    kept = deal(mg.make(duel).setup, ALONE, 1)
    visit(page, url)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)

    def twice(act):
        for pause in (200, 500):
            act()
            page.wait_for_selector("body[aria-busy=false]", state="attached")
            page.clock.fast_forward(pause)

    twice(lambda: page.click("#moves [value=pass]", force=True))
    assert moves_made(kept) == 1
    twice(lambda: page.keyboard.press("Enter"))
    assert moves_made(kept) == 2
    for _ in range(3):  # held down
        page.keyboard.down("Enter")
        settle(page)
    page.keyboard.up("Enter")
    assert moves_made(kept) == 3
    for count in (1, 2):  # a slow double click
        page.locator("#moves [value=pass]").dispatch_event("click", {"detail": count})
        settle(page)
    assert moves_made(kept) == 4


def test_the_board_works_from_the_keyboard_and_asks_before_it_spends(page, url, deal):
    setup, player = mg.make("endogenesis").setup, mg.load_agent("heuristic")
    kept = deal(setup, ALONE, 5)
    while "skip" not in [setup.action_names[a] for a in kept.game.position.legal_actions()]:
        move = setup.action_names[player.action(kept.game.position)]
        kept.keep(kept.game.after(move, Progress()))
    visit(page, url)
    assert focused(page, "#early .move") and page.is_visible("#late [value=skip]")
    made = moves_made(kept)
    page.focus("#board")
    while not focused(page, ".legal[data-action^=energy]"):
        key(page, "ArrowLeft")
    assert "energy" in page.inner_text("#tip")
    key(page, "Enter")
    assert focused(page, "#menu .move") and moves_made(kept) == made
    key(page, "Escape")
    assert focused(page, ".legal")
    key(page, "Enter", "Enter")
    assert moves_made(kept) == made + 1

    press(page, "#late .move")
    while not page.is_visible("#show-recap"):
        key(page, "Enter")
    now = shown(page)
    press(page, "#show-recap")
    assert page.text_content("#board") != now[0] and page.is_hidden("#moves")
    while page.is_visible("#recap"):
        key(page, "ArrowRight")
    assert shown(page) == now
    page.focus("#log")
    key(page, "ArrowUp")
    assert page.inner_text("#tip h3") == page.inner_text("#log :focus")


def test_moves_are_cut_short_only_to_keep_them_all_in_view(page, url, deal):
    setup, player = mg.make("nemesis").setup, mg.load_agent("heuristic")
    kept = deal(setup, ALONE, 105)
    while len(kept.game.position.legal_actions()) < 10:
        move = setup.action_names[player.action(kept.game.position)]
        kept.keep(kept.game.after(move, Progress()))
    overflows = "parts => parts.some(part => part.scrollHeight > part.clientHeight)"
    visit(page, url)
    assert not page.eval_on_selector_all("#early", overflows)
    page.set_viewport_size({"width": 1920, "height": 1200})
    visit(page, url)
    assert not page.eval_on_selector_all("#early, .move small", overflows)


def test_undo_hint_and_reload(page, url, table, duel):
    enter(page, url, duel)
    start(page)
    first, game = shown(page), table.games[0].game
    assert page.is_disabled("#undo")
    page.select_option("#adviser", "heuristic")
    press(page, "#hint")
    advice = decide(mg.load_agent("heuristic", seed=1), game.position)
    assert page.get_attribute("#moves .chosen", "value") == game.setup.action_names[advice]
    assert page.inner_text("#advice").count("% to win") > 1
    assert focused(page, ".chosen")
    key(page, "Enter")
    second = shown(page)
    assert second != first
    page.reload()
    settle(page)
    assert shown(page) == second
    press(page, "#undo")
    assert shown(page) == first


def test_a_long_wait_shows_progress_and_can_be_cancelled(page, url, deal, duel, monkeypatch):
    kept, release = deal(mg.make(duel).setup, ALONE, 1), threading.Event()
    visit(page, url)
    before = shown(page)
    monkeypatch.setattr(type(mg.load_agent("heuristic")), "action", lambda *_: release.wait())
    page.click("#moves [value=pass]")
    assert "The others are playing" in page.inner_text("#working:visible")
    press(page, "#cancel")
    release.set()
    assert "Cancelled" in page.inner_text("#notice")
    assert (shown(page), moves_made(kept)) == (before, 0)


def test_tabs_are_independent_and_a_stale_one_catches_up(page, url, deal, duel):
    kept = deal(mg.make(duel).setup, ALONE, 1)
    visit(page, url)
    visit(other := page.context.new_page(), url)
    press(other, "#moves [value=pass]")
    press(page, "#moves [value=pass]")
    assert "moved on" in page.inner_text("#notice")
    assert (moves_made(kept), shown(page)) == (1, shown(other))
    assert "409" in page.context.errors.pop()

    for button in ("#show-lobby", "summary", "#saves :text('Replay')", "#lift"):
        press(other, button)
    press(page, "#moves [value=pass]")
    press(other, "#forward")
    page.reload()
    settle(page)
    assert [tab.get_attribute("body", "data-mode") for tab in (page, other)] == ["play", "replay"]
    assert moves_made(kept) == 2


def test_the_form_sets_options_seats_and_agents(page, url, table):
    def choose(name, value):
        page.select_option(f"[name={name}]", value)
        settle(page)

    enter(page, url, "boss_battle")
    press(page, "[name=automated][value=boss_0]")
    assert [page.input_value(f"select[name=hero_{n}]") for n in range(3)] == ["human"] * 3
    page.fill("#seed", "5")
    key(page, "Enter")
    press(page, "#defaults")
    assert (page.input_value("#seed"), table.games) == ("", [])

    press(page, "#games [value=endogenesis]")
    choose("player_1", "random")
    assert "at random" in page.inner_text("#seats")
    choose("difficulty", "hard")
    assert page.inner_text("#adjusted") == "Mode is now chaos royale, to fit."
    choose("mode", "tactical")
    choose("player_3", "human")
    choose("player_0", "Another agent…")
    page.fill("#seats input:visible", "heuristic:cautious")
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    start(page, "77")
    game = table.games[0].game
    assert (game.setup.options.mode, game.position.seed) == ("tactical", 77)
    assert list(game.seats.values()) == ["heuristic:cautious", "random", "heuristic", "human"]

    for button in ("#show-lobby", "summary", "#saves :text('Delete')"):
        press(page, button)
    assert len(table.folder.names()) == 1
    press(page, "#saves :text('Delete for good?')")
    assert table.folder.names() == [] and page.is_hidden("#continue")


def test_rivals_secrets_stay_behind_the_curtain(page, url, deal, duel):
    def is_curtained():
        return page.is_visible("#curtain") and not "".join(shown(page))

    deal(mg.make(duel).setup, RIVALS, 1)
    visit(page, url)
    assert is_curtained()
    press(page, "#lift")
    press(page, "#show-cards")
    page.fill("#search", "heal")
    press(page, "#cards button")
    page.focus("#moves [value=pass]")
    key(page, "Enter", "Enter", "Escape", "Escape")
    assert is_curtained() and page.inner_text("#next-player") == "Pass the screen to Player 2."
    key(page, "Tab", "Enter")
    press(page, "#show-cards")
    assert page.input_value("#search") == ""
    assert page.locator("#entries article[hidden]").count() == 0
    press(page, "#cards button")

    for button in ("#show-lobby", "#continue"):  # the same seat as the last one shown
        press(page, button)
    assert is_curtained()
    for button in ("#leave-curtain", "summary", "#saves :text('Replay')"):
        press(page, button)
    assert is_curtained() and "not finished" in page.inner_text("#next-player")


def test_a_recorded_file_is_stepped_through_from_any_view(page, url, duel, tmp_path):
    assert run("simulate", duel, "--games", 1, "--record", 1, "--out", tmp_path / "a").status == 0
    file = tmp_path / "a" / "game_0.json"
    saved = json.loads(file.read_text())
    visit(page, url)
    press(page, "summary")
    page.set_input_files("#file", file)
    page.click("#replay-file")
    page.wait_for_selector("#board svg")
    for step in range(3):
        assert page.get_attribute("#moves .chosen", "value") == saved["actions"][step]
        page.keyboard.press("ArrowRight")
        settle(page)
    press(page, "#back")
    assert "hand hidden" not in page.text_content("#board")
    page.select_option("#view", "player_1")
    settle(page)
    page.reload()
    assert "hand hidden" in page.text_content("#board svg")
    assert page.inner_text("#count") == f"2 of {len(saved['actions'])}"
    assert page.is_hidden("#warning")
    press(page, "#chances")
    decisions = saves.load(file)[0].state.flow.decisions[1]
    assert len(page.get_attribute("#curve", "points").split()) == decisions
    page.click("#graph", position={"x": 1, "y": 9})
    settle(page)
    assert page.inner_text("#count").startswith("0 of")

    saved["state"]["turn"] += 1
    file.write_text(json.dumps(saved))
    press(page, "#close-replay")
    press(page, "summary")
    page.set_input_files("#file", file)
    page.click("#replay-file")
    assert "do not lead to its saved position" in page.inner_text("#warning:visible")


def test_names_from_a_pack_stay_text(page, url, table, duel):
    ids = mg.make(duel).setup.pack.ids["cards"]
    setup = mg.make(duel, patch={f"cards.{id_}.name": MARKUP for id_ in ids}).setup
    table.asked_for = Lobby(setup)
    enter(page, url, duel)
    start(page)
    page.hover("#log .link")
    assert MARKUP in page.text_content("#tip")
    assert page.locator("#tip :is(img, b)").count() == 0
    press(page, "#show-cards")
    for part in ("#board", "#log", "#entries"):
        assert MARKUP in page.text_content(part)
    assert page.locator("img, #table b").count() == 0
    page.fill("#search", "heal")
    assert 0 < page.locator("#entries article:visible").count() < len(ids)
