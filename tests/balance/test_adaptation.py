import pytest

import meeplegym as mg
from meeplegym import balance

from support.cli import run

TRAIN = mg.train
CHANGE = {"settings.health.2": 20}
GIVEN = {"games": 400, "threads": 1, "adapt_steps": 600}
SMALL = {"lanes": 16, "horizon": 16, "hidden": [16, 16], "minibatch": 64}


class Trainer:
    """Trains small networks, and is stopped as it ends the run `stop`."""

    def __init__(self, stop=None):
        self.stop, self.runs = stop, []

    def __call__(self, game, **given):
        self.runs.append(given)
        TRAIN(game, **given | {"tune": given["tune"] | SMALL})
        if len(self.runs) == self.stop:
            raise KeyboardInterrupt


def test_each_version_trains_once_and_a_stopped_run_goes_on(duel, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        balance.compare(duel, CHANGE, adapt=Trainer(stop=2), out=tmp_path, **GIVEN)
    rest = Trainer()
    study = balance.compare(duel, CHANGE, adapt=rest, out=tmp_path, **GIVEN)
    assert [(own["resume"], own["content"].settings.health[1]) for own in rest.runs] == [(True, 20)]
    rows = {r["players"]: r for r in study.tables["adaptation"] if r["metric"] == "wins.player_1"}
    assert list(rows) == ["heuristic", "adapted"]
    assert rows["heuristic"]["change_low"] > 0
    assert len(list((tmp_path / "adapted").iterdir())) == 2
    assert "--adapt --adapt-steps 600" in study.data["command"]
    with pytest.raises(mg.InputError, match="different experiment"):
        balance.compare(duel, CHANGE, games=400, out=tmp_path)


def test_an_answer_that_depends_on_the_players_is_said_to_change(duel, pack):
    # The heuristic plays any attack first, so it hurts itself with this one.
    content = pack('trap,Trap,4,attack,"damage(1); damage(9, target=me)"')
    study = balance.cards(duel, "trap", content=content, adapt=Trainer(), **GIVEN)
    usual, adapted = study.tables["adaptation"]
    assert usual["change_high"] < 0
    assert adapted["verdict"] == "changes"
    assert "the answer changes when players adapt" in study.findings[-1]["headline"]


def test_the_command_hands_tune_the_trainer(duel, tmp_path, monkeypatch):
    trainer = Trainer()
    monkeypatch.setattr("meeplegym.api.train", trainer)
    asked = "--vary", "settings.health.2=15,20", "--target", "wins.player_1=90%", "--games", 50
    flags = "--adapt", "--adapt-steps", 600, "--out", tmp_path, "--json"
    data = run("balance", "tune", duel, *asked, *flags).json()
    assert [own["content"].settings.health[1] for own in trainer.runs] == [13, 20]
    assert data["findings"][-1]["topic"] == "Adaptation"


def test_an_unsure_answer_says_how_many_games_would_settle_it(duel):
    study = balance.compare(duel, CHANGE, adapt=Trainer(), **GIVEN | {"games": 20})
    unsure = [row for row in study.tables["adaptation"] if row["verdict"] == "not enough games"]
    assert unsure and all(row["games_needed"] > 20 for row in unsure)


def test_adapt_says_what_it_takes(duel):
    with pytest.raises(mg.InputError, match=r"adapt=meeplegym\.train"):
        balance.compare(duel, CHANGE, adapt=True)
