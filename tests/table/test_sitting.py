"""Undo, saves, replays and seating."""

import json

import pytest

import meeplegym as mg
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.records import NONE
from meeplegym.envs.runtime import saves
from meeplegym.envs.runtime.position import Position
from meeplegym.table.scenes import Scene
from meeplegym.table.seats import agents_for, arrange
from meeplegym.table.sitting import Sitting
from meeplegym.table.timeline import Timeline

SEATS = {"player_0": "human", "player_1": "random"}


@pytest.fixture
def sitting(duel):
    return Sitting.deal(mg.make(duel).setup, SEATS, 4)


def advance(sitting, moves):
    """Gives what there was before each move."""
    seen = []
    for _ in range(moves):
        seen.append(record(sitting.position))
        sitting.move(sitting.setup.action_names[sitting.hint("heuristic")])
    return seen


def record(position):
    return position.digest(), position.actions.copy(), position.log.read_by(NONE)


def reloaded(sitting, edit=lambda data: None):
    data = json.loads(sitting.saved())
    edit(data)
    return saves.from_text(json.dumps(data), "the save")


def test_undo_goes_back_through_every_move_even_after_resuming(sitting):
    seen = advance(sitting, 3)
    for table in (Sitting.resume(*reloaded(sitting)), sitting):
        assert table.seats == SEATS
        for earlier in reversed(seen):
            table.undo()
            assert record(table.position) == earlier
        assert not table.can_undo
        assert advance(table, 3) == seen


def test_an_agent_that_fails_loses_nothing(sitting, monkeypatch):
    def fail(self, position):
        raise InputError("out of ideas")

    before = record(sitting.position)
    monkeypatch.setattr(type(mg.load_agent("random")), "action", fail)
    with pytest.raises(InputError, match="out of ideas"):
        sitting.move("pass")
    assert (record(sitting.position), sitting.can_undo) == (before, False)


def test_a_replay_passes_through_the_positions_of_the_game(duel):
    position = Position(mg.make(duel).setup)
    position.reset(2, 5)
    position = position.resampled(1)  # so that it starts from an origin, with a log already
    seen = [record(position)]
    while position.seat != NONE:
        position.step(position.legal_actions()[-1])
        seen.append(record(position))
    timeline = Timeline.of(saves.from_text(saves.to_text(saves.describe(position)), "it")[0])
    assert timeline.faithful
    assert [record(timeline.at(step)) for step in range(timeline.last + 1)] == seen


@pytest.mark.parametrize(
    "edit",
    [
        lambda data: data["state"]["players"][0].update(health=39),
        lambda data: data.update(seed=5),
        lambda data: data.update(actions=data["actions"] * 40),
    ],
)
def test_actions_that_miss_the_snapshot_are_found_out(sitting, edit):
    advance(sitting, 2)
    position, saved = reloaded(sitting, edit)
    timeline = Timeline.of(position)
    assert not timeline.faithful
    assert timeline.at(timeline.last).digest() == position.digest()
    resumed = Sitting.resume(position, saved)
    assert not resumed.can_undo
    advance(resumed, 1)
    assert Timeline.of(reloaded(resumed)[0]).faithful


def test_a_replayed_seat_is_not_shown_the_question_of_another(sitting):
    advance(sitting, 1)
    timeline = Timeline.of(sitting.position)
    own, other = (Scene.replayed(timeline, 0, view).to_json() for view in SEATS)
    assert (own["asker"], own["prompt"]) == ("player_0", "Attack?")
    assert (other["asker"], other["moves"], other["taken"]) == ("", [], None)


def test_a_move_that_names_a_card_carries_its_rules(sitting):
    rest, *cards = Scene(sitting.position, 0).moves
    assert rest.rules == ""
    assert cards
    assert all("damage" in move.rules for move in cards)


def test_saving_never_overwrites(sitting, host):
    paths = {host.shelf.save(sitting) for _ in range(3)}
    assert len(paths) == len(host.shelf.names()) == 3
    with pytest.raises(InputError, match="exists"):
        host.shelf.save(sitting, paths.pop())


def test_who_sits_where(duel):
    setup = mg.make(duel).setup
    assert arrange(setup) == {"player_0": "human", "player_1": "heuristic"}
    assert arrange(setup, ["player_1"], before=SEATS)["player_0"] == "heuristic"
    assert arrange(setup, agents=["automa"], before=SEATS)["player_1"] == "automa"
    offered = agents_for(setup, "player_1", ["missing.safetensors"])
    assert {"heuristic", "automa", "random", "search:200"} <= set(offered)
    assert not {"ppo", "missing.safetensors"} & set(offered)
