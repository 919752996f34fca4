from collections import Counter

import pytest

import meeplegym as mg
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.packs.source import Line
from meeplegym.envs.endogenesis import tables
from meeplegym.envs.endogenesis.game import GAME
from meeplegym.envs.endogenesis.names import Fate, Mode, Size, SkillType, Timing
from meeplegym.envs.runtime.setup import Setup

PACK = Setup(GAME, "standard-1").pack


def copies(rows, key=lambda row: True):
    return Counter(key(row) for row in rows for _ in range(getattr(row, "copies", 1)))


def with_row(table, **cells):
    source = PACK.source.copy()
    source.tables[table].append(Line("a test", {"id": "new", "name": "New", **cells}))
    return source


def skill(**cells):
    return with_row("skills", **{"type": "pyro", "energy": "2", "cost": "1", **cells})


@pytest.mark.rule("EN-137")
def test_the_knowledge_deck():
    for type_ in SkillType:
        rows = [row for row in PACK[tables.SKILLS] if row.type == type_]
        kinds = copies(rows, lambda row: (row.size, row.timing))
        assert (kinds[Size.BASIC, Timing.ACTIVE], kinds[Size.BASIC, Timing.REACTION]) == (7, 3)
        assert copies(rows, lambda row: row.size)[Size.ULTIMATE] == 3
        assert kinds[Size.ULTIMATE, Timing.REACTION] <= 1
    for row in PACK[tables.SKILLS]:
        basic = row.size == Size.BASIC
        assert row.cost in (range(1, 5) if basic else range(4, 8))
        assert row.energy in ((1, 2) if basic else (2, 3))
        assert len(row.x) == (5 if basic else 7)
        assert all(list(values) == sorted(values) for values in (row.x, row.y, row.z))
    assert copies(PACK[tables.ARTIFACTS], lambda row: row.glyph) == {False: 20, True: 5}
    assert all(row.glyph or 2 <= row.energy <= 5 for row in PACK[tables.ARTIFACTS])


@pytest.mark.rule("EN-138")
def test_the_chaos_deck():
    monsters = PACK[tables.MONSTERS]
    assert copies(monsters, lambda row: row.tier) == {1: 6, 2: 5, 3: 5, 4: 4, 5: 3, 6: 3}
    health = {1: (2, 4), 2: (4, 6), 3: (6, 9), 4: (8, 11), 5: (12, 15), 6: (16, 22)}
    for row in monsters:
        assert health[row.tier][0] <= row.health <= health[row.tier][1]
        assert row.legendary == (row.tier > 3) and bool(row.mercy) == (row.tier == 6)
        assert row.reward_shards in ((2, 3, 4) if row.legendary else (1, 2, 3))
    for column, expected in (("reaction", 13), ("initiative", 6.5), ("death_cry", 6.5)):
        assert abs(sum(bool(getattr(row, column)) for row in monsters) - expected) <= 2
    assert copies(PACK[tables.EVENTS], lambda row: row.early) == {True: 4, False: 6}
    assert copies(PACK[tables.DISTORTIONS])[True] == 6


@pytest.mark.rule("EN-139", "EN-111")
def test_the_wonders_and_what_each_mode_leaves_out():
    wonders = PACK[tables.WONDERS]
    assert copies(wonders, lambda row: (row.timing, row.fate)) == {
        (Timing.ACTIVE, Fate.DISCARD): 9,
        (Timing.REACTION, Fate.DISCARD): 4,
        (Timing.ACTIVE, Fate.RETURN): 2,
        (Timing.ACTIVE, Fate.ATTACH): 3,
    }
    assert all((Mode.TACTICAL in row.modes) == (row.fate == Fate.DISCARD) for row in wonders)
    royale = Setup(GAME, mode="chaos_royale").content
    assert 1 <= 18 - royale.wonder_set.bit_count() <= 3
    assert 1 <= 90 - len(royale.knowledge_deck) <= 6
    assert 1 <= 42 - len(royale.chaos_deck) <= 4


@pytest.mark.rule("EN-133")
def test_a_new_skill_is_one_row_and_the_heuristic_plays_it():
    source = skill(copies="6", size="ultimate", effect="target(one_enemy); damage(x)", x="9 12")
    run = mg.simulate("endogenesis", "heuristic", games=200, threads=1, content=source)
    assert (run.metrics["ultimate"] == len(PACK[tables.SKILLS])).mean() > 0.4


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (skill(effect="damage(2)"), "say whom it affects"),
        (skill(effect="target(one_enemy)"), "does nothing"),
        (skill(effect="target(one_enemy); damage(x)"), "needs numbers in the column x"),
        (skill(effect="heal(1); target(one_enemy)"), "first word"),
        (skill(effect="negate"), "only a reaction"),
        (skill(effect="target(one_enemy); stun", timing="reaction"), "choose its targets"),
        (skill(effect="heal(1);" * 13), "at most 12"),
        (skill(effect="heal(1)", id="star_core"), "another knowledge card"),
        (with_row("artifacts", energy="2", on_discard="damage(1)"), "damage"),
        (with_row("wonders", fate="attach", effect="heal(1)"), "attaches"),
        (with_row("classes", prerequisite="pyro"), "does nothing"),
        (with_row("monsters", tier="1", health="3", active="draw(1)"), "who=targets"),
        (with_row("events", effect="heal(1)", forbidden="all"), "removed instead"),
    ],
)
def test_faulty_cards_are_refused(source, cause):
    with pytest.raises(InputError, match=cause):
        Setup(GAME, source)


def test_tactical_mode_needs_every_tier():
    patch = {f"monsters.{row.id}.removed": True for row in PACK[tables.MONSTERS] if row.tier == 5}
    with pytest.raises(InputError, match="tier 5"):
        Setup(GAME, patch=patch)


def _all(table, column, value):
    return {f"{table.name}.{row.id}.{column}": value for row in PACK[table]}


HOSTILE = {
    "no cards": _all(tables.SKILLS, "copies", 0) | _all(tables.ARTIFACTS, "copies", 0),
    "monsters that kill themselves": _all(tables.MONSTERS, "initiative", "lose_health(30, you)")
    | _all(tables.MONSTERS, "health", 1)
    | _all(tables.MONSTERS, "death_cry", "damage(30); draw(9, targets); gain_shards(9, targets)"),
    "endless mercy": _all(tables.MONSTERS, "mercy", "spare_if(true)"),
    "free engines": _all(tables.SKILLS, "cost", 0)
    | _all(tables.SKILLS, "effect", "target(all_enemies); damage(30); refresh(9); recover(9)")
    | _all(tables.ARTIFACTS, "on_discard", "draw(9); gain_wonder; recover(9); gain_shards(9)"),
}


@pytest.mark.parametrize("mode", ["standard", "tactical", "chaos_royale"])
@pytest.mark.parametrize("name", HOSTILE)
def test_extreme_packs_still_finish(name, mode):
    options = {"mode": mode, "players": 2, "patch": HOSTILE[name], "engine": "checked"}
    run = mg.simulate("endogenesis", ["random", "heuristic"], games=20, threads=1, **options)
    assert len(run.end_reasons) == 20 and (run.metrics["rounds"] <= 60).all()
