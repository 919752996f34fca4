import json

import pytest

import meeplegym as mg


@pytest.fixture
def saved(duel, tmp_path):
    env = mg.make(duel, patch={"cards.jab.effect.damage.amount": 5})
    env.reset(seed=1)
    env.step(0)
    env.save(tmp_path / "game.json")
    return tmp_path / "game.json"


def edit(path, change):
    data = json.loads(path.read_text())
    change(data)
    path.write_text(json.dumps(data))
    return path


def test_a_save_holds_its_pack_and_history(saved):
    env = mg.load(saved)
    assert env.setup.pack.rows["cards"][0].effect.calls[0]["amount"] == 5
    assert [env.action_names[action] for action in env.position.actions] == ["pass"]
    assert "player_1 draws a card." in env.log("player_0")
    assert "player_1 draws a card." not in env.log("player_1")


def test_editing_the_snapshot_sets_up_a_position(saved):
    env = mg.load(edit(saved, lambda data: data["state"]["players"][0].update(health=1)))
    assert env.progress("player_0") == pytest.approx((1 - 13) / 40)


def test_a_finished_game_loads_as_finished(duel, tmp_path):
    env, agent = mg.make(duel), mg.load_agent("heuristic")
    env.reset(seed=0)
    while not env.terminations[env.agent_selection]:
        env.step(agent.act(env))
    env.save(tmp_path / "over.json")
    loaded = mg.load(tmp_path / "over.json")
    assert (loaded.rewards, loaded.infos) == (env.rewards, env.infos)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data.update(format=2), "its format is 2"),
        (lambda data: data.update(game="chess"), "unknown game"),
        (lambda data: data.update(options={"content": "x"}), "content"),
        (lambda data: data.pop("state"), "state: Field required"),
        (lambda data: data["state"].update(turn=1000), "state.turn: 1000 does not fit"),
        (lambda data: data["state"].update(turn="3"), "state.turn must be a whole number"),
        (lambda data: data["state"].update(tern=3), "Did you mean 'turn'"),
        (lambda data: data["state"].update(deck=[0] * 65), "at most 64"),
        (lambda data: data["state"]["deck"].pop(), "a card is lost"),
        (lambda data: data["state"]["frames"][-1].update(seat=9), "not a possible position"),
        (lambda data: data["state"]["frames"][-1].update(op="dance"), "unknown value"),
        (lambda data: data["state"].update(frames=[]), "no work is pending"),
        (lambda data: data["pack"]["tables"]["cards"][0].update(copies="9"), "column copies"),
    ],
)
def test_a_damaged_save_names_the_file_and_cause(saved, change, cause):
    with pytest.raises(mg.InputError, match=rf"game\.json.*{cause}"):
        mg.load(edit(saved, change))


@pytest.mark.parametrize("text", [b"", b"[1]", b"\xff\xfe\x00", b'{"kind": "meeplegym saved ga'])
def test_other_files_are_refused(tmp_path, text):
    (tmp_path / "game.json").write_bytes(text)
    with pytest.raises(mg.InputError, match="not a saved game"):
        mg.load(tmp_path / "game.json")


def test_a_field_typed_twice_is_refused(saved):
    saved.write_text(saved.read_text().replace('"state": {', '"state": {"turn": 5,'))
    with pytest.raises(mg.InputError, match="'turn' is given twice"):
        mg.load(saved)
