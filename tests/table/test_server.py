"""The requests behind the page: what they refuse, and what they keep secret."""

import json
import signal
import subprocess
import sys

import httpx
import pytest

import meeplegym as mg
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.registry import BUILT_IN
from meeplegym.envs.runtime import saves
from meeplegym.table.server import Server
from meeplegym.table.sitting import Sitting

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
def test_other_hosts_and_origins_are_refused(client, host, scene, headers):
    move = {"version": scene["version"], "action": "pass"}
    assert client.get("", headers=headers).status_code == 403
    assert client.post("api/move", json=move, headers=headers).status_code == 403
    assert not host.sitting.can_undo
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
        ({"seed": "-1"}, "seed"),
        ({"seed": "lucky"}, "seed"),
    ],
)
def test_a_bad_set_up_leaves_the_game_in_place(client, host, scene, duel, changes, cause):
    sitting = host.sitting
    answer = client.post("api/start", json={"game": duel, "options": {}, "seats": SEATS} | changes)
    assert cause in answer.json()["error"]
    assert host.sitting is sitting


def test_only_json_and_the_pages_own_files_are_served(client, host, scene, tmp_path):
    assert client.post("api/look", data={"a": "b"}).status_code == 415
    assert client.post("api/look", json=[]).status_code == 400
    assert client.get("server.py").status_code == 404
    assert "default-src 'self'" in client.get("").headers["content-security-policy"]
    host.shelf.save(host.sitting, tmp_path / "outside.json")
    for asked in ({"name": "../outside.json"}, {"name": "a.json", "text": "{"}):
        assert client.post("api/open", json=asked | {"replay": True}).status_code == 400


def test_the_seed_is_kept_until_the_end(client, scene):
    while not scene["over"]:
        assert SEED not in json.dumps(scene)
        move = {"version": scene["version"], "action": scene["moves"][-1]["name"]}
        scene = client.post("api/move", json=move).json()
    assert scene["seed"] == SEED


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_page_is_sent_the_same_whatever_the_secrets(host, game):
    setup = mg.make(game).setup
    seats = dict.fromkeys(setup.agents, "heuristic") | {setup.agents[0]: "human"}
    host.sit(sitting := Sitting.deal(setup, seats, 3))
    for _ in range(12):
        sitting.move(setup.action_names[sitting.hint("heuristic")])
    true, sent = sitting.position, host.look()
    sitting.position = true.resampled(5)
    assert sitting.position.data != true.data
    assert host.look() | {"news": 0} == sent | {"news": 0}


def test_an_unfinished_game_is_saved_before_it_is_replaced(client, host, scene, duel):
    client.post("api/move", json={"version": scene["version"], "action": "pass"})
    left = host.sitting.position.digest()
    answer = client.post("api/start", json={"game": duel, "options": {}, "seats": SEATS}).json()
    (name,) = host.shelf.names()
    assert name in answer["notice"]
    assert saves.load(host.shelf.find(name))[0].digest() == left


def test_a_port_in_use_is_named(host, url):
    port = httpx.URL(url).port
    with pytest.raises(InputError, match=f"port {port}"):
        Server(host, port)


def test_the_command_serves_until_ctrl_c_and_then_saves(tmp_path):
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
    assert saves.load(file)[1].notes == {"seats": seats}
