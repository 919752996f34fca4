"""The requests behind the page: what they refuse, and what they keep secret."""

import json
import signal
import subprocess
import sys
from dataclasses import replace

import httpx
import pytest

import meeplegym as mg
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.registry import BUILT_IN
from meeplegym.envs.runtime import saves
from meeplegym.table.controller import Controller
from meeplegym.table.server import Server
from meeplegym.table.work import Progress

SEATS = {"player_0": "human", "player_1": "heuristic"}
SEED = "918273645"


@pytest.fixture
def client(url):
    with httpx.Client(base_url=url, trust_env=False, timeout=180) as client:
        yield client


@pytest.fixture
def scene(client, duel):
    asked = {"game": duel, "options": {}, "seats": SEATS, "seed": SEED}
    return client.post("api/start", json=asked).json()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.invalid"},
        {"Host": "localhost.example.invalid"},
        {"Origin": "http://example.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_other_hosts_and_origins_are_refused(client, table, scene, headers):
    move = {"version": scene["version"], "action": "pass"}
    assert client.get("", headers=headers).status_code == 403
    assert client.post("api/move", json=move, headers=headers).status_code == 403
    assert not table.games[-1].game.can_undo
    assert client.post("api/move", json=move).status_code == 200


@pytest.mark.parametrize(
    ("request_", "changes", "status", "cause"),
    [
        ("move", {"action": "card:nothing"}, 400, "not a legal move"),
        ("move", {"action": 0}, 400, "action"),
        ("move", {}, 400, "action"),
        ("move", {"action": "pass", "version": "old"}, 409, "moved on"),
        ("undo", {}, 400, "no move to undo"),
        ("hint", {"agent": "oracle"}, 400, "unknown agent"),
        ("hint", {"agent": "model.zip"}, 400, "runs code"),
        ("review", {}, 400, "until the game is over"),
        ("sit", {}, 404, "unknown request"),
    ],
)
def test_a_bad_request_gets_a_message_and_changes_nothing(
    client, scene, request_, changes, status, cause
):
    before = client.post("api/look", json={}).json()
    answer = client.post(f"api/{request_}", json={"version": scene["version"], **changes})
    assert (answer.status_code, cause in answer.json()["error"]) == (status, True)
    assert client.post("api/look", json={}).json() == before


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"game": "chess"}, "unknown game"),
        ({"options": {"content": "elsewhere"}}, "option 'content'"),
        ({"seats": {"player_0": "human"}}, "nobody plays player_1"),
        ({"seats": SEATS | {"player_1": "oracle"}}, "unknown agent"),
        ({"seats": SEATS | {"player_1": "mine.py:Agent"}}, "runs code"),
        ({"seed": "-1"}, "seed"),
        ({"seed": "lucky"}, "seed"),
    ],
)
def test_a_bad_set_up_leaves_the_game_in_place(client, table, scene, duel, changes, cause):
    answer = client.post("api/start", json={"game": duel, "options": {}, "seats": SEATS} | changes)
    assert cause in answer.json()["error"]
    assert table.look() == scene


def test_only_json_and_the_pages_own_files_are_served(client, table, scene, tmp_path):
    assert client.post("api/look", data={"a": "b"}).status_code == 415
    assert client.post("api/look", json=[]).status_code == 400
    assert client.get("server.py").status_code == 404
    assert client.get("table.js").headers["content-type"].startswith("text/javascript")
    assert "default-src 'self'" in client.get("").headers["content-security-policy"]
    table.folder.save_copy(table.games[-1].game, tmp_path / "outside.json")
    for asked in ({"name": "../outside.json"}, {"name": "a.json", "text": "{"}):
        assert client.post("api/open", json=asked | {"replay": True}).status_code == 400


def test_the_seed_is_kept_until_the_end(client, scene):
    while not scene["over"]:
        assert SEED not in json.dumps(scene)
        move = {"version": scene["version"], "action": scene["moves"][-1]["name"]}
        scene = client.post("api/move", json=move).json()
    assert scene["seed"] == SEED


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_page_is_sent_the_same_whatever_the_secrets(table, deal, game):
    setup, player = mg.make(game).setup, mg.load_agent("heuristic")
    kept = deal(setup, {setup.agents[0]: "human"}, 3)
    for _ in range(12):
        move = setup.action_names[player.action(kept.game.position)]
        kept.game = kept.game.after(move, Progress())
    true, sent = kept.game.position, table.look()
    kept.game = replace(kept.game, position=true.resampled(5))
    assert kept.game.position.data != true.data
    assert table.look() | {"news": 0} == sent | {"news": 0}


def test_a_page_outlives_its_server_and_other_games(client, table, scene, duel):
    client.post("api/start", json={"game": duel, "options": {}, "seats": SEATS})
    for server in (table, Controller(table.folder)):
        scene = server.move(version=scene["version"], action="pass")
    position, saved = saves.load(table.folder.find(scene["game"]))
    assert (saved.seed, position.state.flow.decisions[0] >= 2) == (int(SEED), True)
    assert len(table.folder.names()) == 2


def test_requests_that_name_no_game_mean_the_latest(client, scene):
    def ask(request, **arguments):
        return client.post(f"api/{request}", json=arguments).raise_for_status().json()

    advice = ask("hint", version=scene["version"], agent="heuristic")
    assert {"name", "caption", "rules"} <= advice.keys()
    scene = ask("move", version=scene["version"], action=advice["name"])
    assert ask("open", name=ask("lobby")["saves"][0], replay=True)["mode"] == "replay"
    assert ask("seek", step=1, view="all")["step"] == ask("look")["step"] == 1
    assert ask("cards")["cards"]
    assert ask("close") == scene


def test_a_port_in_use_is_named(table, url):
    port = httpx.URL(url).port
    with pytest.raises(InputError, match=f"port {port}"):
        Server(table, port)


def test_the_command_serves_until_ctrl_c_and_names_the_save(tmp_path):
    arguments = ["play", "boss_battle", "--seats", "boss_0", "--no-browser", "--saves", tmp_path]
    command = [sys.executable, "-m", "meeplegym", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = next(word for word in process.stdout.readline().split() if "://" in word)
            assert url.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=url, trust_env=False, timeout=180) as client:
                asked = {"game": client.post("api/lobby", json={}).json()["game"], "options": {}}
                form = client.post("api/form", json=asked).json()
                seats = {seat["name"]: seat["player"] for seat in form["seats"]}
                scene = client.post("api/start", json=asked | {"seats": seats}).json()
                assert scene["asker"] == "boss_0"
                move = {"version": scene["version"], "action": scene["moves"][0]["name"]}
                client.post("api/move", json=move).raise_for_status()
        finally:
            process.send_signal(signal.SIGINT)
        said = process.stdout.read()
    (file,) = tmp_path.iterdir()
    assert (process.returncode, str(file) in said) == (0, True)
    assert saves.load(file)[1].notes["seats"] == seats
