"""What players read, and what the full observation adds."""

import re

import numpy as np
import pytest

from meeplegym.envs.andromedas_edge.names import Track
from meeplegym.envs.andromedas_edge.state import Op
from meeplegym.envs.core.records import NONE
from meeplegym.envs.kit import Scenario
from meeplegym.envs.narration.glossary import glossary
from meeplegym.envs.narration.narrator import Narrator

from andromedas_edge.table import FOE, GAME, ME, Table

RAW = re.compile(r"\(s\)|\w_\w|[{}]|\bNone\b|\b1 (credits|cards|leaders|dice)\b|\b[2-9] credit\b")


def moves(t):
    return {move.name: move for move in Narrator(t.position, ME).moves}


def test_no_card_or_term_shows_a_code():
    book = glossary(Table().setup)
    assert [str(entry) for entry in book.cards + book.terms if RAW.search(str(entry))] == []


@pytest.mark.parametrize(
    "options", [{"players": 1}, {"players": 2, "events": "twilight", "genesis": ["all", "destiny"]}]
)
def test_a_whole_game_is_told_in_words(options):
    game, luck, said = Scenario(GAME, 1, **options), np.random.default_rng(1), set()
    position = game.position
    while position.seat != NONE:
        narrator = Narrator(position, position.seat)
        assert all(move.caption for move in narrator.moves)
        said.update([narrator.question, *map(str, narrator.moves)])
        position.step(luck.choice(position.legal_actions()))
    narrator = Narrator(position, ME)
    said.update([*narrator.log(), *narrator.table.splitlines(), *narrator.ending.lines()])
    assert [text for text in said if RAW.search(text)] == []
    for seat, result in enumerate(narrator.ending.results):
        total = sum(vp for _, vp in result.standing.score)
        assert game.told(f"{game.setup.seat_names[seat]} ends with {total} VP.")


@pytest.mark.parametrize(
    "name, text",
    [
        ("Stolen Parts", "Your opponents each damage one of their modules."),
        ("Ore Market", "All players gain 1 titanium."),
        ("Council of War", "Draw 1 tactics card for each of your ships in the region."),
        ("Innovation Hub", "pay 1 credit and 1 of any resource"),
        ("Plutonian Empire", "pay 1 energy, and in return your opponents each damage"),
        ("Solar Surge", "All players activate the Primary Reactor on their station."),
        ("The Cube", "its dice always show 5, 5, 5 and 5."),
        ("Dredge", "takes one from the discards"),
    ],
)
def test_a_card_says_what_it_does(name, text):
    assert text in str(glossary(Table().setup).named(name)[0])


def test_a_card_that_is_spent_does_not_promise_its_effect():
    t = Table()
    t.hand("trailblazer")
    t.give(ice=2)
    spent = moves(t.launch("transport", "a2"))["card:trailblazer"]
    assert spent.caption == "Discard Trailblazer" and "dvance" not in str(spent)


def test_a_launch_states_its_price_its_gain_and_its_dangers():
    t = Table()
    t.give(energy=1)
    t.ship("transport", "a1"), t.ship("heavy_cruiser", "bay"), t.ship("fighter", "b5", FOE)
    t.raider("chupa_vampra", "b4")
    far = moves(t.run(Op.TURN).play("launch:heavy_cruiser"))["region:b5"]
    assert far.cost == "1 energy, to Jump"
    assert (
        far.effect
        == "Gain 1 credit. Expect a battle with Player 2. Expect a strike by Chupa Vampra."
    )


def test_launches_that_start_a_battle_are_set_apart():
    t = Table()
    t.give(energy=1)
    t.ship("transport", "a1"), t.ship("heavy_cruiser", "bay"), t.ship("fighter", "b5", FOE)
    said = moves(t.run(Op.TURN).play("launch:heavy_cruiser"))
    assert [name for name, move in said.items() if move.group == "Expect a battle"] == ["region:b5"]


def test_a_repair_does_not_promise_the_modules_effect():
    t = Table()
    t.module("ore_drill", damaged=True), t.ship("fighter", "scrapyard")
    t.do("repair(1)")
    said = moves(t)
    assert said["module:ore_drill"].effect.startswith("It works again")
    assert any("goes to the Repair Barge" in move.effect for move in said.values())


def test_the_ending_gives_the_score_by_source():
    t = Table()
    t.me.leaders, t.state.last_turn = 2, t.state.turn
    t.module("ore_drill", damaged=True)
    start = sum(t.content.tracks[track][0].vp for track in Track)
    own = Narrator(t.run(Op.NEXT_TURN).position, ME).ending.results[0]
    parts = {"scored during play": 10, "tracks": start, "damaged modules": -2, "leaders": 2}
    assert dict(own.standing.score) == {source: vp for source, vp in parts.items() if vp}
    assert t.told("Final scoring: player_0 has -2 VP from damaged modules.")


def test_unity_gives_its_reasons():
    t = Table(players=1)
    t.moon_on("a1", "ice")
    assert "unity discards the region's moon (Ice), as it keeps none." in t.unity_lands("a1").log()
    assert t.told("Unity's die shows") == 1


def test_the_full_observation_shows_what_lies_open_on_the_table():
    t = Table(players=3, observation="full")
    t.faction("space_pirates", 2)
    t.hand("lucky_shot", seat=FOE)
    t.do("lose(1, card)", FOE)
    t.state.players[ME].set_aside = t.foe.set_aside = 0
    t.state.players[2].set_aside = 1
    seen = t.sees(ME)
    assert seen["seat_factions:next_2:space_pirates"] == 1
    assert seen["discards:lucky_shot"] == pytest.approx(1 / 12)
    assert seen["set_aside:armed_transport"] == pytest.approx(4 / 31)
    assert t.sees(FOE)["set_aside:armed_transport"] == pytest.approx(2 / 31)
