"""A real scheduler and two worker processes, all on 127.0.0.1."""

import importlib
import json
import os
import socket
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import kuhn_poker
import numpy as np
import pytest

import meeplegym as mg
from meeplegym import balance
from meeplegym.agents.network.files import save_model
from meeplegym.agents.network.model import Model
from meeplegym.api import set_up
from meeplegym.benchmarks.simulation import cluster, shards
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.envs import registry

from support.cli import run
from support.duel import GAME

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.xdist_group("cluster")
PATIENCE = 180


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dask")
    file, nodes = folder / "scheduler.json", []

    def start(role):
        command = [sys.executable, Path(__file__).with_name("dask_node.py"), role, file]
        environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)}
        with (folder / f"{len(nodes)}.log").open("w") as log:
            nodes.append(subprocess.Popen(command, cwd=folder, env=environment, stderr=log))

    try:
        for role in ("scheduler", "worker", "worker"):
            start(role)
        deadline = time.monotonic() + PATIENCE
        while not (file.exists() and file.read_text().endswith("}")):
            assert nodes[0].poll() is None, (folder / "0.log").read_text()
            assert time.monotonic() < deadline
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        assert address.startswith("tcp://127.0.0.1:")
        with distributed.Client(address, timeout=PATIENCE, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=PATIENCE)
        yield SimpleNamespace(address=address, scheduler=nodes[0], workers=nodes[1:], start=start)
    finally:
        for node in nodes:
            node.kill()
            node.wait()


def here_and_there(dask, *arguments):
    places = ("--threads", 1), ("--cluster", dask.address)
    both = [run(*arguments, "--json", *place).json() for place in places]
    return [{key: value for key, value in data.items() if key != "seconds"} for data in both]


def test_workers_are_sent_a_game_s_file(dask, tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "_registered", {})
    (path := tmp_path / "poker.py").write_text(Path(kuhn_poker.__file__).read_text("utf-8"))
    name = registry.load_game(path).name
    path.unlink()
    here, there = here_and_there(dask, "simulate", name, "--games", 200)
    assert here == there


@pytest.fixture
def model(duel, tmp_path):
    setup, random = set_up(duel), np.random.default_rng(0)
    shape = setup.feature_count, len(setup.action_names)
    layer = random.normal(size=shape).astype(np.float32), np.zeros(shape[1], np.float32)
    path = tmp_path / "model.safetensors"
    save_model(Model(duel, setup.feature_names, setup.action_names, (layer,)), path)
    return path


def test_simulate_sends_its_pack_along(dask, duel, pack):
    content = pack("hammer,Hammer,2,attack,damage(7)")
    here, there = here_and_there(dask, "simulate", duel, "--content", content, "--games", 5000)
    assert here == there


def test_evaluate_sends_its_model_along(dask, duel, model, monkeypatch):
    monkeypatch.chdir(model.parent)  # the workers have another folder, and cannot find it
    here, there = here_and_there(dask, "evaluate", duel, "--agent", model.name, "--games", 9000)
    assert here == there


def test_tournament(dask, duel):
    arguments = "tournament", duel, "--agents", "random,heuristic,automa", "--games", 200
    here, there = here_and_there(dask, *arguments)
    assert here == there


def test_balance(dask, duel, pack, tmp_path):
    given = {"content": pack("hammer,Hammer,2,attack,damage(7)"), "games": 600}
    there = balance.cards(duel, cluster=dask.address, out=tmp_path / "out", **given)
    assert there.data == balance.cards(duel, threads=1, **given).data


def test_an_agent_that_workers_cannot_load_is_explained(dask, duel):
    class Loner:
        def __reduce__(self):
            return importlib.import_module, ("a_module_that_only_this_machine_has",)

        def act_batch(self, observations, masks):
            return masks.argmax(axis=1)

    with pytest.raises(mg.InputError, match="a worker lacks this game or agent"):
        balance.cards(duel, agents=Loner(), games=20, cluster=dask.address)


def test_an_agents_files_are_sent_along(dask, duel, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    (tmp_path / "sent_net.py").write_text("def pick(masks):\n    return masks.argmax(axis=1)\n")
    (tmp_path / "sent_agent.py").write_text(
        "import sent_net\n\nclass Mine:\n    observation = 'full'\n\n"
        "    def act_batch(self, observations, masks):\n        return sent_net.pick(masks)\n"
    )
    spec = f"{tmp_path}/sent_agent.py:Mine"
    here, there = here_and_there(dask, "score", duel, "--agent", spec, "--games", 30)
    assert here == there


@pytest.mark.parametrize("package", ["sent_plain", "sent_namespace"])
def test_a_package_beside_an_agent_is_sent_along(dask, duel, tmp_path, monkeypatch, package):
    monkeypatch.setattr("sys.path", list(sys.path))
    (tmp_path / package).mkdir()
    if package == "sent_plain":
        (tmp_path / package / "__init__.py").touch()
    (tmp_path / package / "net.py").write_text("def pick(masks):\n    return masks.argmax(1)\n")
    (tmp_path / "agent.py").write_text(
        f"import {package}.net\n\nclass Mine:\n"
        f"    def act_batch(self, observations, masks):\n        return {package}.net.pick(masks)\n"
    )
    spec = f"{tmp_path}/agent.py:Mine"
    here, there = here_and_there(dask, "simulate", duel, "--agents", spec, "--games", 30)
    assert here == there


def test_a_maskable_ppo_file_is_sent_along(dask, duel, tmp_path):
    from sb3_contrib import MaskablePPO

    MaskablePPO("MlpPolicy", mg.make_single(duel), device="cpu").save(tmp_path / "model.zip")
    here, there = here_and_there(
        dask, "simulate", duel, "--agents", tmp_path / "model.zip", "--games", 50
    )
    assert here == there


def test_an_agents_own_error_is_raised_as_it_is(dask, duel):
    class LostWeights:
        def act_batch(self, observations, masks):
            raise FileNotFoundError("weights.bin")

    with pytest.raises(FileNotFoundError, match=r"weights\.bin") as raised:
        balance.cards(duel, agents=LostWeights(), games=20, cluster=dask.address)
    assert raised.traceback[-1].name == "act_batch"


def corrected_check(state, content):
    pass


@pytest.mark.parametrize(
    "change", [{"revision": 2}, {"rules": replace(GAME.rules, check=corrected_check)}]
)
def test_a_worker_with_other_rules_is_refused_at_the_same_version(dask, duel, change):
    mg.register(replace(GAME, **change))
    ran = run("evaluate", duel, "--games", 10, "--cluster", dask.address)
    assert ran.status == 2 and "a worker's rules differ" in ran.err


def test_workers_that_join_late_are_given_work(dask, duel, monkeypatch):
    monkeypatch.setattr(shards, "_LARGEST", 10)
    monkeypatch.setattr(cluster, "_COUNT_SECONDS", 0)
    with cluster.connect(dask.address) as runner:
        client, sent = runner._client, []
        submit = client.submit
        monkeypatch.setattr(client, "submit", lambda *a, **k: sent.append(a) or submit(*a, **k))
        played = runner.shards(Match.seat(set_up(duel), "random", 0), 10**6)
        next(played)
        before = len(sent)
        dask.start("worker")
        client.wait_for_workers(3, timeout=PATIENCE)
        next(played)
        assert len(sent) - before == 1 + 2  # in place of the finished shard, and for the newcomer


def test_a_worker_may_die_part_way(dask, duel, monkeypatch):
    monkeypatch.setattr(shards, "_LARGEST", 2000)
    match, parts = Match.seat(set_up(duel), "heuristic", 3, detail=True), []
    with cluster.connect(dask.address) as runner:
        for shard in runner.shards(match, 60_000, first=7):
            parts.append(shard)
            if len(parts) == 10:
                dask.workers[0].kill()
    assert len(parts) > 30
    assert dask.workers[0].wait() != 0
    expected = match.run(60_000, 7, threads=1).outcomes
    assert all(map(np.array_equal, Results.joined(parts).outcomes, expected))


def test_a_lost_scheduler_gets_one_message(dask, duel, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 3)
    match = Match.seat(set_up(duel), "heuristic", 0)
    with pytest.raises(mg.InputError, match="was lost"), cluster.connect(dask.address) as runner:
        for _ in runner.shards(match, 100_000_000):
            dask.scheduler.kill()


def test_no_scheduler_gets_one_message(duel, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        ran = run("simulate", duel, "--cluster", f"tcp://127.0.0.1:{closed.getsockname()[1]}")
    assert ran.status == 2
    assert "cannot reach a Dask scheduler" in ran.err
