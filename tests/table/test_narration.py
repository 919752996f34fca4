"""The words that a game's presentation gives, and the defaults where it gives none."""

import re
from dataclasses import replace

import pytest

import meeplegym as mg
from meeplegym.api import set_up
from meeplegym.envs.core.presentation import Clause, MoveWords, Objective, Presentation, Standing
from meeplegym.envs.core.records import NONE
from meeplegym.envs.narration.glossary import glossary
from meeplegym.envs.narration.narrator import Narrator
from meeplegym.envs.narration.players import seat_label
from meeplegym.envs.narration.rows import facts_of
from meeplegym.envs.registry import BUILT_IN, find_game
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup

OWN = Presentation(
    player=lambda state, setup, seat: ("Ada", "Bo")[seat],
    move=lambda state, setup, act, item: (
        MoveWords(cost="a card", effect="Hits player_1 with two feints.", group="Attack")
        if act
        else MoveWords(last=True)
    ),
    terms=lambda setup: {"feint": "A blow that may be false.", "parry": "A block."},
    why=lambda state, setup: "player_0 has been busy.",
    standing=lambda state, setup, seat: Standing(
        score=[("hits", 5), ("misses", -2)],
        objectives=[Objective("Rule", [[Clause("a", True), Clause("player_0 falls", False)]])],
    ),
)


def game_of(setup, seed=1):
    """Yields one position, as it goes through a game."""
    position, player = Position(setup), mg.load_agent("heuristic")
    position.reset(seed, 0)
    yield position
    while position.seat != NONE:
        position.step(player.action(position))
        yield position


def test_a_games_own_words_reach_the_reader(duel):
    game = game_of(Setup(replace(find_game(duel), presentation=OWN), engine="interpreted"))
    told = Narrator(next(game), 0)
    assert str(told.moves[0]).endswith(". Costs a card. Hits Bo with two feints.")
    assert told.moves[-1].name == "pass"
    assert [term.name for term in told.terms] == ["Feint"]
    assert told.log()[0].startswith("Ada ")
    *_, end = game
    lines = Narrator(end, 1).ending.lines()
    assert lines[0].endswith("Ada has been busy.")
    assert lines[1].startswith("Bo (you) ")
    assert lines[2:5] == [
        "  Score 3: hits 5, misses -2.",
        "  Rule: missed.",
        "    a (met); and Ada falls (missed)",
    ]


def test_a_game_without_words_of_its_own_gets_plain_ones(duel):
    game = game_of(mg.make(duel).setup)
    *cards, last = Narrator(next(game), 0).moves
    assert (last.name, last.rules) == ("pass", "")
    assert cards and all("damage" in move.rules for move in cards)
    *_, end = game
    loser = list(end.state.flow.rewards).index(-1)
    assert Narrator(end, loser).question == f"Game over: you lost. Player {2 - loser} wins."
    assert Narrator(end, 1 - loser).question == "Game over: you won."


def test_seats_are_counted_from_one():
    seats = ("hero_0", "hero_1", "boss_0", "unity", "player_0", "rank_7")
    labels = ["Hero 1", "Hero 2", "Boss", "Unity", "Player 1", "Rank 7"]
    assert [seat_label(seat, seats) for seat in seats] == labels


def test_plain_facts_name_references_and_leave_out_defaults():
    pack = set_up("boss_battle").pack
    for row in pack.rows["cards"]:
        facts = facts_of(row, pack)
        assert ("slot 0" in facts) == (row.slot == 0)
        assert not {"uses 1", "slot: -1"} & set(facts)
        assert all(pack.rows["tags"][tag].name in facts[-1] for tag in row.tags)


@pytest.mark.parametrize("game", BUILT_IN)
def test_no_id_or_secret_reaches_a_reader(game):
    setup = set_up(game)
    ids = re.compile("|".join(setup.seat_names))
    assert glossary(setup).cards
    for step, position in enumerate(game_of(setup)):
        told = Narrator(position, position.seat)
        assert len(set(told.names.of)) == len(setup.seat_names)
        assert not ids.search(" ".join([told.question, *map(str, told.moves)]))
        if step % 3 == 0 and told.asked:
            world = Narrator(position.resampled(step), position.seat)
            assert (world.question, world.moves) == (told.question, told.moves)
    assert not ids.search(" ".join([told.table, *told.log(), *told.ending.lines()]))
    rewards = [result.result for result in told.ending.results]
    assert rewards.count("won") == list(position.state.flow.rewards).count(1)
