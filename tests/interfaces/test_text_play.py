"""Describing a game, moving by name, and what becomes of an illegal move."""

import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import meeplegym as mg

from support.faces import play, started

DOCS = Path(__file__).parents[2] / "docs"


def moves_in(text):
    return re.findall(r"^- `(.+?)`: \S", text.partition("## Legal moves")[2], re.MULTILINE)


@pytest.mark.parametrize("game", mg.games())
def test_a_game_is_played_from_its_text_alone_which_holds_no_secret(game):
    env, luck = mg.make(game), np.random.default_rng(0)
    env.reset(seed=0)
    for step in range(60):
        agent, text = env.agent_selection, env.describe()
        if any(env.terminations.values()):
            break
        legal = np.flatnonzero(env.observe(agent)["action_mask"])
        assert sorted(moves_in(text)) == sorted(env.action_names[action] for action in legal)
        if step % 6 == 0:
            assert env.resampled(step).describe(agent) == text
            assert not any(moves_in(env.describe(other)) for other in env.agents if other != agent)
        env.step(name := str(luck.choice(moves_in(text))))
        assert env.action_names[env.position.actions[-1]] == name


def test_the_end_of_a_game_is_described(duel):
    env, stopped = mg.make(duel), mg.make(duel, max_cycles=1)
    env.reset(seed=0), stopped.reset(seed=0), stopped.step(0)
    while not any(env.terminations.values()):
        env.step(moves_in(env.describe())[0])
    for agent, reward in env.rewards.items():
        assert f"Game over: you {'won' if reward > 0 else 'lost'}" in env.describe(agent)
    assert "stopped" in stopped.describe() and not moves_in(stopped.describe())


@pytest.mark.parametrize("game", mg.games())
def test_the_rules_hold_the_manual_s_page_and_every_card(game):
    text, setup = mg.rules(game), mg.make(game).setup
    assert text.startswith((DOCS / "rules" / f"{game}.md").read_text("utf-8").strip())
    cards = (row for rows in setup.pack.rows.values() for row in rows if hasattr(row, "removed"))
    assert [card.name for card in cards if f"\n- {card.name}: " not in text] == []


def test_the_rules_follow_the_pack(duel):
    text = mg.rules(duel, patch={"cards.jab.effect.damage.amount": 17, "settings.hand_size": 2})
    assert re.search(r"- Jab: .*17 damage", text) and "- hand_size: 2" in text


class Reader:
    def act(self, env):
        return moves_in(env.describe())[0]


class FirstByName:
    def __init__(self, names):
        self.names = np.array(names)

    def act_batch(self, observations, masks):
        return self.names[masks.argmax(axis=1)]


def test_names_work_wherever_numbers_do(duel):
    env, batch, by_number = (started(face, duel) for face in ("aec", "batch", "batch"))
    before = len(env.position.actions)
    env.step(" Pass\n")
    assert env.position.actions[before:] == [env.action_names.index("pass")]
    with pytest.raises(mg.IllegalAction, match=r"'dance' is illegal for player.*Legal: 0 \(pass"):
        env.step("dance")
    assert np.array_equal(batch.step(["pass"] * 5).masks, by_number.step([0] * 5).masks)
    with pytest.raises(mg.IllegalAction, match="lane 4: action 'dance'"):
        batch.step(["pass"] * 4 + ["dance"])
    for opponent in (Reader(), FirstByName(env.action_names)):
        single = mg.make_single(duel, opponents=opponent)
        seated = mg.make_batch(duel, 1, opponents=opponent)
        single.reset(seed=0), seated.reset()
        assert play(single, 5) == play(seated, 5)


@pytest.mark.parametrize(
    ("game", "options", "expected"),
    [
        ("boss_battle", {}, lambda own, other: -1 if own[:4] == other[:4] else 1),
        ("nemesis", {"players": 3}, lambda own, other: -1 if own == other else 0),
        ("nemesis", {"players": 2, "mode": "coop"}, lambda own, other: -1),
    ],
)
def test_an_illegal_move_can_lose_the_game_for_its_side(game, options, expected, tmp_path):
    env = mg.make(game, on_illegal="lose", **options)
    env.reset(seed=0)
    offender = env.agent_selection
    env.step("dance")
    env.save(tmp_path / "game.json")
    rewards = {agent: expected(offender, agent) for agent in env.agents}
    for twin in (
        env,
        env.clone(),
        pickle.loads(pickle.dumps(env)),
        mg.load(tmp_path / "game.json"),
    ):
        assert twin.rewards == rewards and all(twin.terminations.values())
        assert twin.infos[offender] == {"end_reason": "illegal_move", "illegal_moves": 1}
        assert "made an illegal move" in twin.describe()
    batch = mg.make_batch(game, 2, on_illegal="lose", **options)
    now = batch.step([-1, batch.reset().masks[1].argmax()])
    assert now.rewards.tolist() == [list(rewards.values()), [0] * len(rewards)]
    assert now.end_reasons.tolist() == ["illegal_move", ""] and now.terminated.tolist() == [1, 0]
    assert now.illegal_moves.sum(axis=1).tolist() == [1, 0] and now.game_ids.tolist() == [2, 1]


def test_a_random_legal_move_can_stand_in_and_is_counted(duel):
    env, batch = mg.make(duel, on_illegal="random"), mg.make_batch(duel, 1, on_illegal="random")
    env.reset(seed=0), batch.reset()
    counts, junk = np.zeros(2, int), [None, "dance", -1, 2.5, 10**30]
    while not any(env.terminations.values()):
        assert np.array_equal(batch.state()[0], env.state())
        env.step(junk[counts.sum() % len(junk)])
        counts += batch.step([999]).illegal_moves[0]
        assert [info["illegal_moves"] for info in env.infos.values()] == counts.tolist()
    assert counts.sum() == len(env.position.actions) and len(set(env.position.actions)) > 2
    with pytest.raises(mg.InputError, match="Valid: raise, lose, random"):
        mg.make(duel, on_illegal="ignore")


@pytest.mark.parametrize("on_illegal", ["raise", "random"])
def test_info_has_the_same_keys_at_every_step(duel, on_illegal):
    env, single = mg.make(duel, on_illegal=on_illegal), mg.make_single(duel, on_illegal=on_illegal)
    env.reset(seed=0)
    infos = []
    for _ in env.agent_iter():
        _, _, over, _, info = env.last()
        infos.append(info), env.step(None if over else 0)
    others = [single.reset(seed=0)[1]]
    while not others[-1]["end_reason"]:
        others.append(single.step(0)[-1])
    for seen in (infos, others):
        assert len({tuple(info) for info in seen}) == 1 and seen[-1]["end_reason"]
