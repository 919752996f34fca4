"""Undo, saves, replays and seating."""

import json
import threading

import pytest

import meeplegym as mg
from meeplegym.agents import specs
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.records import NONE
from meeplegym.envs.runtime import saves
from meeplegym.envs.runtime.position import Position
from meeplegym.table import opponents, work
from meeplegym.table.autosave import Autosave
from meeplegym.table.opponents import agents_for, described
from meeplegym.table.seat_view import SeatView
from meeplegym.table.seats import arrange
from meeplegym.table.timeline import Timeline
from meeplegym.table.work import Progress

SEATS = {"player_0": "human", "player_1": "random"}


@pytest.fixture
def kept(deal, duel):
    return deal(mg.make(duel).setup, SEATS, 4)


def advance(kept, moves):
    """Gives what there was before each move."""
    seen, player = [], mg.load_agent("heuristic")
    for _ in range(moves):
        game = kept.game
        seen.append(record(game.position))
        kept.keep(game.after(game.setup.action_names[player.action(game.position)], Progress()))
    return seen


def record(position):
    return position.digest(), position.actions.copy(), position.log.read_by(NONE)


def resumed(table, path):
    kept = Autosave.resume(table.folder, path, Progress())
    kept.begin()
    return kept


def edit(path, change):
    data = json.loads(path.read_text())
    change(data)
    path.write_text(json.dumps(data))


def test_undo_goes_back_through_every_move_even_after_resuming(table, kept):
    seen = advance(kept, 3)
    for one in (resumed(table, kept.path), kept):
        assert one.game.seats == SEATS
        for earlier in reversed(seen):
            one.keep(one.game.undone())
            assert record(one.game.position) == earlier
        assert not one.game.can_undo
        assert advance(one, 3) == seen


def test_one_file_follows_a_game_from_the_deal_to_the_end(table, kept):
    while True:
        assert saves.load(kept.path)[0].digest() == kept.game.position.digest()
        if kept.game.over:
            break
        advance(kept := resumed(table, kept.path), 1)
    (summary,) = table.folder.summaries()
    assert (summary.title, summary.over) == ("Duel", True)
    assert summary.seats == "Player 1: Human, Player 2: Random bot"
    assert summary.standing.startswith("Round ") and "Game over: you" in summary.standing


def test_two_tables_never_write_over_each_other(table, kept):
    other = resumed(table, kept.path)
    advance(kept, 2)
    advance(other, 1)
    assert other.path != kept.path
    for one in (kept, other):
        assert saves.load(one.path)[0].digest() == one.game.position.digest()


def test_a_copy_is_never_written_over(table, kept):
    copies = {table.folder.save_copy(kept.game) for _ in range(3)}
    assert len(copies) == len(table.folder.names()) - 1 == 3
    before = (copy := copies.pop()).read_bytes()
    advance(resumed(table, copy), 1)
    assert copy.read_bytes() == before
    with pytest.raises(InputError, match="exists"):
        table.folder.save_copy(kept.game, copy)


def test_a_move_that_cannot_be_saved_says_so_and_stands(table, kept):
    kept.path.unlink()
    table.folder.folder.rename(away := table.folder.folder.with_name("away"))
    table.folder.folder.touch()
    advance(kept, 1)
    assert kept.game.can_undo and "is not saved" in table.look()["warning"]
    table.folder.folder.unlink()
    away.rename(table.folder.folder)
    advance(kept, 1)
    assert (kept.problem, saves.load(kept.path)[0].digest()) == ("", kept.game.position.digest())


def test_old_and_damaged_files_are_listed(table, kept, duel):
    env = mg.make(duel)
    env.reset(seed=0)
    env.save(table.folder.folder / "old.json")
    (table.folder.folder / "bad.json").write_text("[1")
    standings = {summary.name: summary.standing for summary in table.folder.summaries()}
    assert standings["old.json"] == "Unfinished"
    assert "cannot be read" in standings["bad.json"]


def test_a_saved_game_cannot_name_an_agent_that_runs_code(table, kept):
    edit(kept.path, lambda data: data["notes"]["seats"].update(player_1="mine.py:Agent"))
    with pytest.raises(InputError, match="runs code"):
        resumed(table, kept.path)


def test_an_agent_that_fails_loses_nothing(table, kept, monkeypatch):
    def fail(self, position):
        raise InputError("out of ideas")

    before = table.look()
    monkeypatch.setattr(type(mg.load_agent("random")), "action", fail)
    with pytest.raises(InputError, match="out of ideas"):
        table.move(version=before["version"], action="pass")
    assert table.look() == before


def test_a_cancelled_job_is_left_at_once_and_stops_at_its_next_word():
    progress, release, stopped = Progress(), threading.Event(), threading.Event()

    def job(progress):
        release.wait()
        with pytest.raises(work.Cancelled):
            progress.tell("more")
        stopped.set()

    with pytest.raises(work.Cancelled):
        work.run(job, progress, lambda: setattr(progress, "cancelled", True))
    release.set()
    assert stopped.wait(60)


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
    "change",
    [
        lambda data: data["state"]["players"][0].update(health=39),
        lambda data: data.update(seed=5),
        lambda data: data.update(actions=data["actions"] * 40),
    ],
)
def test_actions_that_miss_the_snapshot_are_found_out(table, kept, change):
    advance(kept, 2)
    edit(kept.path, change)
    position, before = saves.load(kept.path)[0], kept.path.read_bytes()
    timeline = Timeline.of(position)
    assert not timeline.faithful
    assert timeline.at(timeline.last).digest() == position.digest()
    again = resumed(table, kept.path)
    assert not again.game.can_undo
    advance(again, 1)
    assert Timeline.of(saves.load(again.path)[0]).faithful
    assert kept.path.read_bytes() == before


def test_a_replayed_seat_is_not_shown_the_question_of_another(kept):
    advance(kept, 1)
    timeline = Timeline.of(kept.game.position)
    own, other = (SeatView.replayed(timeline, 0, view).to_json() for view in SEATS)
    assert (own["asker"], own["prompt"]) == ("player_0", "Attack?")
    assert (other["asker"], other["moves"], other["taken"]) == ("", [], None)


def test_allies_at_one_screen_are_not_told_each_others_moves_again(deal):
    setup = mg.make("boss_battle").setup
    kept = deal(setup, dict.fromkeys(setup.teams["heroes"], "human"), 7)
    for _ in range(20):
        lines = len(kept.game.position.log.lines())
        advance(kept, 1)
        assert kept.game.lines_seen == lines


def test_who_sits_where(duel):
    setup = mg.make(duel).setup
    assert arrange(setup) == {"player_0": "human", "player_1": "heuristic"}
    assert arrange(setup, ["player_1"], before=SEATS)["player_0"] == "heuristic"
    assert arrange(setup, agents=["automa"], before=SEATS)["player_1"] == "automa"
    offered = agents_for(setup, "player_1", ["missing.safetensors"])
    assert {"heuristic", "automa", "random", "search:200"} <= set(offered)
    assert not {"ppo", "missing.safetensors"} & set(offered)
    assert all(described(spec).meaning for spec in offered)


def test_new_levels_and_agents_are_offered_by_themselves(duel, monkeypatch):
    load, new = specs.load_agent, ("level:1", "level:2", "oracle")
    monkeypatch.setattr(opponents, "SPECS", (*specs.SPECS, "oracle"))
    monkeypatch.setattr(specs, "load_agent", lambda s, *rest: load("random" if s in new else s))
    offered = agents_for(mg.make(duel).setup, "player_1")
    assert offered[:2] == ["level:1", "level:2"] and "oracle" in offered
    assert described("level:2").label == "Level 2 bot"
