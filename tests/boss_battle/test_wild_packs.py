"""Any pack that passes validation plays cleanly, however its cards combine."""

import random
import re

import pytest

import meeplegym as mg
from meeplegym.envs.boss_battle import validation
from meeplegym.envs.boss_battle.game import GAME
from meeplegym.envs.boss_battle.keywords import Stat
from meeplegym.envs.boss_battle.tables import CARDS
from meeplegym.envs.boss_battle.vocabulary import ABILITIES, EFFECTS
from meeplegym.envs.core.limits import MAX_SLOTS
from meeplegym.envs.core.packs import vocabulary as kinds
from meeplegym.envs.core.packs.parser import parse_script
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.runtime.setup import Setup

PACK = Setup(GAME).pack


def argument(luck, parameter, depth):
    match parameter:
        case kinds.Effects():
            return (
                f"[{', '.join(call(luck, EFFECTS, depth + 1) for _ in range(3 - min(depth, 2)))}]"
            )
        case kinds.Name():
            return luck.choice(list(parameter.members))
        case kinds.Ref():
            return luck.choice(
                ["bear_trap", "skeleton"] if parameter.table == "cards" else ["trap"]
            )
        case kinds.Flag():
            return "true"
        case kinds.Condition():
            return f"{call(luck, parameter.queries, depth)} < 5"
        case kinds.Amount() if luck.random() < 0.2:
            return call(luck, parameter.queries, depth)
    return luck.choice([parameter.low, parameter.high, min(2, parameter.high)])


def call(luck, words, depth=0):
    word = luck.choice([w for w in words.words.values() if depth < 3 or "do" not in w.parameters])
    given = (
        f"{name}={argument(luck, parameter, depth)}"
        for name, parameter in word.parameters.items()
        if parameter.default is None or luck.random() < 0.3
    )
    return f"{word.name}({', '.join(given)})"


def wild_text(luck, row, room):
    """A valid text, and how many of the pack's counters, dice and timers it takes up."""
    for _ in range(60):
        text = call(luck, ABILITIES)
        if row.type.name in ("ACTIVE", "PASSIVE") and luck.random() < 0.5:
            text += f"; ongoing({luck.choice(list(Stat)).name}, {luck.choice([-9, 2, 9])}, anyone)"
        if len(text) < 1000:
            wild = row.model_copy(update={"text": parse_script(text, ABILITIES, PACK.ids)})
            kept = sum(word.word.keeps is not None for word in wild.text.walk())
            if kept <= min(room, 2) and not list(validation._text(PACK, wild)):
                assert not re.search(r"[{}\[\]_|]|\(s\)", in_words(wild.text, PACK))
                return text, kept
    return None, 0


@pytest.mark.parametrize("seed", range(3))
def test_random_scripts_keep_the_invariants(seed):
    luck = random.Random(seed)
    patch, room = {}, MAX_SLOTS
    for row in luck.sample(PACK[CARDS], len(PACK[CARDS])):
        text, kept = wild_text(luck, row, room)
        patch |= {f"cards.{row.id}.text": text} if text else {}
        if row.in_deck and row.slot == 1 and not row.cost_discard:
            patch[f"cards.{row.id}.cost_health"] = 2
        room -= kept
    assert len(patch) > 100
    patch |= {"settings.rounds": 14, "settings.boss_hand_cap": luck.choice([1, 16])}
    patch |= {"cards.skeleton.copies": 12, "cards.bear_trap.copies": 12}
    for agents in ("random", "automa", "heuristic"):
        results = mg.simulate(
            "boss_battle", agents=agents, games=200, threads=1, engine="checked", patch=patch
        )
        assert results.metrics["rounds"].max() <= 14
