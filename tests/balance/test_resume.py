from contextlib import nullcontext

import pytest

import meeplegym as mg
from meeplegym import balance
from meeplegym.balance import lab
from meeplegym.benchmarks.simulation.runner import Runner

from support.cli import run

CHANGE = {"settings.health.1": 15}
EXPERIMENTS = {
    "compare": lambda game, **more: balance.compare(game, CHANGE, games=3000, **more),
    "cards": lambda game, **more: balance.cards(game, games=500, **more),
    "tune": lambda game, **more: balance.tune(
        game, {"settings.health.1": "4:40"}, {"rounds": 16}, trials=12, games=200, **more
    ),
}


class Counting(Runner):
    """Counts the games that it really plays, and stops the run after `limit` of them."""

    def __init__(self, limit=None):
        super().__init__(threads=1)
        self.limit, self.games = limit, 0

    def _play(self, match, games, first):
        for results in super()._play(match, games, first):
            if self.limit is not None and self.games >= self.limit:
                raise KeyboardInterrupt
            self.games += results.games
            yield results

    def __call__(self, threads, cluster):
        return nullcontext(self)


def interrupt(experiment, game, out, limit):
    runner = Counting(limit)
    with pytest.raises(KeyboardInterrupt):
        experiment(game, out=out, _running=runner)
    return runner.games


@pytest.fixture(autouse=True)
def keep_every_shard(monkeypatch):
    monkeypatch.setattr(lab, "KEEP_SECONDS", 0)


@pytest.mark.parametrize("experiment", EXPERIMENTS.values(), ids=EXPERIMENTS)
def test_a_stopped_run_plays_only_the_rest_and_gives_the_same_numbers(duel, tmp_path, experiment):
    whole = experiment(duel, threads=2)
    done = interrupt(experiment, duel, tmp_path, whole.data["played"] // 2 + 20)
    rest = Counting()
    assert experiment(duel, out=tmp_path, _running=rest).data == whole.data
    assert rest.games == whole.data["played"] - done
    assert not (tmp_path / "shards").exists()


def test_a_damaged_shard_is_played_again(duel, tmp_path):
    experiment = EXPERIMENTS["compare"]
    interrupt(experiment, duel, tmp_path, 3100)
    shard = min((tmp_path / "shards").iterdir())
    shard.write_bytes(shard.read_bytes()[:200])
    assert experiment(duel, out=tmp_path).data == experiment(duel).data


def test_a_finished_folder_is_read_and_left_alone(duel, tmp_path):
    first = EXPERIMENTS["tune"](duel, out=tmp_path, threads=1)
    (tmp_path / "patch.toml").write_text("# edited\n")
    again = EXPERIMENTS["tune"](duel, out=tmp_path, _running=Counting(limit=0))
    assert again.tables == first.tables
    assert (tmp_path / "patch.toml").read_text() == "# edited\n"


@pytest.mark.parametrize(
    "other",
    [
        lambda game, out: balance.compare(game, CHANGE, games=3001, out=out),
        lambda game, out: balance.compare(game, CHANGE, games=3000, seed=1, out=out),
        lambda game, out: balance.compare(game, CHANGE, games=3000, agents="random", out=out),
        lambda game, out: balance.compare(game, CHANGE, games=3000, automated="player_1", out=out),
        lambda game, out: balance.compare(game, {"settings.health.1": 16}, games=3000, out=out),
        lambda game, out: balance.cards(game, games=3000, out=out),
    ],
)
def test_another_experiments_folder_is_refused(duel, tmp_path, other):
    interrupt(EXPERIMENTS["compare"], duel, tmp_path, 100)
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(mg.InputError, match="holds a different experiment"):
        other(duel, tmp_path)
    assert sorted(tmp_path.rglob("*")) == before


def test_a_run_that_another_version_stopped_goes_on(duel, tmp_path, monkeypatch):
    experiment, rest = EXPERIMENTS["compare"], Counting()
    with monkeypatch.context() as earlier:
        earlier.setattr("meeplegym.benchmarks.simulation.stamp.VERSION", "0.0.1")
        done = interrupt(experiment, duel, tmp_path, 100)
    assert experiment(duel, out=tmp_path, _running=rest).data["played"] == done + rest.games


def test_a_pack_edited_since_the_run_stopped_is_refused(duel, pack, tmp_path):
    content, out = pack(), tmp_path / "out"
    interrupt(lambda game, **more: balance.cards(game, content=content, **more), duel, out, 100)
    cards = content / "cards.csv"
    cards.write_text(cards.read_text().replace("damage(2)", "damage(3)"))
    with pytest.raises(mg.InputError, match="its pack_hash is"):
        balance.cards(duel, content=content, out=out)


def test_a_folder_of_other_files_is_refused(duel, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    ran = run("balance", "cards", duel, "--out", tmp_path)
    assert (ran.status, "not an empty folder" in ran.err) == (2, True)


def test_without_out_each_run_gets_a_new_folder(duel, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sweep = "balance", "sweep", duel, "--vary", "settings.hand_size=2,3", "--metric", "rounds"
    assert "duel-sweep/report.html" in run(*sweep, "--games", 20).out
    assert "duel-sweep-2/report.html" in run(*sweep, "--games", 20).out
