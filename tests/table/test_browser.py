"""The page in headless Chromium, used as a person would use it."""

import json

import pytest

import meeplegym as mg
from meeplegym.envs.interfaces.asking import decide
from meeplegym.envs.registry import BUILT_IN
from meeplegym.table.lobby import Lobby
from meeplegym.table.sitting import Sitting

from support.cli import run

pytestmark = pytest.mark.xdist_group("browser")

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
    page.wait_for_selector("body[aria-busy=false]", state="attached")


def press(page, selector):
    page.click(selector)
    settle(page)


def enter(page, url, game):
    page.goto(url)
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
    if not spot or page.is_visible("#menu"):
        page.click(f"{'#menu' if spot else '#moves'} [value='{name}']", force=True)
    settle(page)
    return bool(spot)


def shown(page):
    return [page.text_content(part) for part in ("#board", "#prompt", "#moves", "#log")]


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_game_is_played_to_its_end_by_clicking_then_replayed(page, url, host, game):
    enter(page, url, game)
    start(page)
    player, on_board, clicks = mg.load_agent("heuristic"), 0, 0
    while not host.sitting.over:
        before = host.sitting.position
        action = decide(player, before)
        on_board += click_move(page, before.setup.action_names[action])
        assert host.sitting.position.actions[len(before.actions)] == action
        clicks += 1
        if clicks == 5:
            press(page, "#save")
            at_save = page.inner_html("#board")
    assert page.inner_text("#prompt").startswith("Game over")
    assert on_board > clicks / 4
    last = len(host.sitting.position.actions)

    press(page, "#review")
    assert page.inner_text("#count") == f"0 of {last}"
    press(page, "#forward")
    assert page.locator("#moves .chosen").count() == 1
    press(page, "#last")
    assert page.inner_text("#prompt").startswith("Game over")

    press(page, "#show-lobby")
    press(page, "#saves button:text('Resume')")
    assert page.inner_html("#board") == at_save


def test_undo_hint_and_reload(page, url, host, duel):
    enter(page, url, duel)
    start(page)
    first = shown(page)
    assert page.is_disabled("#undo")
    press(page, "#hint")
    advice = decide(mg.load_agent("heuristic", seed=1), host.sitting.position)
    assert page.get_attribute("#moves .chosen", "value") == host.sitting.setup.action_names[advice]
    press(page, "#moves .chosen")
    second = shown(page)
    assert second != first
    page.reload()
    page.wait_for_selector("#board svg")
    assert shown(page) == second
    press(page, "#undo")
    assert shown(page) == first


def test_a_stale_tab_is_told_and_catches_up(page, url, host, duel):
    enter(page, url, duel)
    start(page)
    other = page.context.new_page()
    other.goto(url)
    press(other, "#moves [value=pass]")
    moved = host.sitting.position.digest()
    press(page, "#moves [value=pass]")
    assert "moved on" in page.inner_text("#notice")
    assert host.sitting.position.digest() == moved
    assert page.inner_text("#log") == other.inner_text("#log")
    assert "409" in page.context.errors.pop()


def test_the_form_sets_options_seats_and_agents(page, url, host):
    enter(page, url, "endogenesis")
    page.select_option("[name=mode]", "tactical")
    page.select_option("[name=player_3]", "human")
    page.select_option("[name=difficulty]", "hard")
    settle(page)
    assert "chaos_royale" in page.inner_text("#problem")
    assert page.is_disabled("#start")
    page.select_option("[name=difficulty]", "normal")
    page.select_option("[name=player_0]", "other…")
    page.fill("#seats input:visible", "heuristic:cautious")
    start(page, "77")
    assert host.sitting.setup.options.mode == "tactical"
    assert list(host.sitting.seats.values()) == ["heuristic:cautious", *["heuristic"] * 2, "human"]
    assert host.sitting.position.seed == 77


def test_rivals_at_one_screen_get_a_curtain(page, url, host, duel):
    host.sit(Sitting.deal(mg.make(duel).setup, {"player_0": "human", "player_1": "human"}, 1))
    page.goto(url)
    page.click("#curtain button")
    press(page, "#moves [value=pass]")
    assert page.inner_text("#next-player") == "Pass the screen to player_1."
    assert page.is_visible("#curtain")


def test_a_recorded_file_is_stepped_through_from_any_view(page, url, duel, tmp_path):
    assert run("simulate", duel, "--games", 1, "--record", 1, "--out", tmp_path / "a").status == 0
    file = tmp_path / "a" / "game_0.json"
    saved = json.loads(file.read_text())
    page.goto(url)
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

    saved["state"]["turn"] += 1
    file.write_text(json.dumps(saved))
    press(page, "#close-replay")
    page.set_input_files("#file", file)
    page.click("#replay-file")
    assert "do not lead to its saved position" in page.inner_text("#warning:visible")


def test_names_from_a_pack_stay_text(page, url, host, duel):
    ids = mg.make(duel).setup.pack.ids["cards"]
    setup = mg.make(duel, patch={f"cards.{id_}.name": MARKUP for id_ in ids}).setup
    host.asked_for = Lobby(setup)
    enter(page, url, duel)
    start(page)
    page.hover("#moves [value^=card]")
    press(page, "#show-cards")
    for part in ("#board", "#log", "#entries", "#tip"):
        assert MARKUP in page.text_content(part)
    assert page.locator("img, #table b").count() == 0
    page.fill("#search", "heal")
    assert 0 < page.locator("#entries article:visible").count() < len(ids)
