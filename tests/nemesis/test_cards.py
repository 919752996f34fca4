"""Action cards."""

import pytest

from meeplegym.envs.core.knowledge import knowers
from meeplegym.envs.nemesis import tables
from meeplegym.envs.nemesis.names import Taint
from meeplegym.envs.nemesis.state import Op

from nemesis.table import Table


@pytest.mark.rule("NE-058")
def test_every_deck_has_ten_cards():
    for character in Table().pack[tables.CHARACTERS]:
        assert len(character.deck) == 10 and character.deck.count(0) == 2


@pytest.mark.rule("NE-114", "NE-115", "NE-116", "NE-117")
@pytest.mark.parametrize(
    ("infected", "larva", "fate"),
    [(False, False, "alive"), (True, False, "alive"), (True, True, "larva")],
)
def test_rest_scans_the_hand(infected, larva, fate):
    t = Table(hand=[Taint.UNSCANNED] * 2)
    t.scans_find(infected)
    t.me.larva = larva
    t.do("play:rest")
    assert (t.hurt()[2], t.me.larva, t.fate()) == (2 * infected, infected, fate) and t.foes() == [
        ("creeper", 7)
    ] * larva


@pytest.mark.rule("NE-144")
@pytest.mark.parametrize(
    ("card", "cost"), [("basic_repairs", 2), ("repairs", 1), ("fast_repairs", 0), ("ingenuity", 0)]
)
def test_repair_cards(card, cost):
    t = Table(hand=[card])
    t.mark("broken", 7)
    t.do(f"play:{card}")
    assert not t.state.broken and len(t.me.hand) == 4 - cost


@pytest.mark.parametrize(
    ("card", "room", "arrange", "picks", "check"),
    [
        ("demolition", 7, None, [], lambda t: t.marked("broken") == [7]),
        (
            "demolition",
            7,
            lambda t: t.close(7, 6),
            ["mode:first"],
            lambda t: t.door(7, 6) == "destroyed",
        ),
        ("reload", 7, lambda t: t.arm("six_shooter", 2), [], lambda t: t.me.held[0].ammo == 3),
        ("order", 21, None, ["exit:1"], lambda t: t.where(1) == 16),
        ("motivation", 21, None, [], lambda t: (len(t.me.hand), len(t.other.hand)) == (5, 6)),
        ("computer_skills", 7, None, ["exit:1"], lambda t: t.door(7, 6) == "closed"),
        ("piloting", 1, None, ["mode:second", "letter:d"], lambda t: t.state.destination == 3),
        ("piloting", 3, None, ["mode:second"], lambda t: t.state.coordinates_knowers == 1),
        (
            "ship_knowledge",
            7,
            lambda t: t.hide(2),
            ["mode:second"],
            lambda t: t.place(2).room_knowers == 1,
        ),
        ("piloting", 3, None, ["mode:first"], lambda t: t.me.signal),
        ("ship_knowledge", 7, None, ["exit:2"], lambda t: t.door(7, 8) == "closed"),
        ("blocking_access", 3, None, ["mode:first"], lambda t: t.me.signal),
        (
            "adrenaline",
            7,
            lambda t: (t.spawn("adult"), t.next_attacks("scratch")),
            ["mode:second", "exit:1"],
            lambda t: (t.where(), t.hurt(), len(t.me.hand)) == (6, (1, 0, 1), 5),
        ),
        (
            "risk_assessment",
            7,
            lambda t: t.give(0, "holo_computer"),
            ["no"],
            lambda t: knowers(t.state.events.top) == 1,
        ),
        ("old_friend", 21, None, [], lambda t: t.belief(0, 1) != "unknown"),
        ("intranet", 12, None, ["place:slot_3"], lambda t: t.me.signal),
        (
            "blocking_access",
            3,
            None,
            ["mode:second", "place:slot_12"],
            lambda t: t.marked("broken") == [12],
        ),
        ("risk_assessment", 3, None, ["yes"], lambda t: knowers(t.state.events[0]) == 1),
        (
            "reconnaissance",
            7,
            lambda t: t.hide(6, token="danger_2"),
            ["exit:1"],
            lambda t: t.where() == 6 and not t.state.noise,
        ),
        (
            "ingenuity",
            7,
            lambda t: t.give(0, "energy_charge", "vent_plans"),
            [],
            lambda t: t.owned() == ["rifle", "taser"],
        ),
        ("pyrotechnics", 7, None, [], lambda t: t.marked("burning") == [7] and not t.owned()),
        ("pyrotechnics", 7, lambda t: t.mark("burning", 7), [], lambda t: not t.state.burning),
        (
            "technical_corridors",
            2,
            None,
            ["place:engine_3", "done"],
            lambda t: t.where() == 19 and t.state.passed == 1,
        ),
    ],
)
def test_simple_cards(card, room, arrange, picks, check):
    t = Table(at=room, hand=[card])
    if arrange:
        arrange(t)
    assert not check(t)
    assert check(t.do(f"play:{card}", *picks))


@pytest.mark.rule("NE-058")
@pytest.mark.parametrize(
    ("card", "picks", "rooms", "rolls"),
    [
        ("suppressive_fire", ["mode:first", "exit:1"], (6, 7), 1),
        ("suppressive_fire", ["mode:second", "exit:1", "yes"], (7, 6), 1),
        ("covering_fire", ["mode:third", "exit:1", "yes"], (6, 6), 1),
        ("covering_fire", ["mode:third", "exit:1", "no", "yes", "exit:2"], (8, 7), 1),
    ],
)
def test_covering_fire_moves_without_attacks(card, picks, rooms, rolls):
    t = Table(hand=[card])
    t.put(1, 7)
    t.spawn("adult")
    t.do(f"play:{card}", *picks)
    assert (t.where(0), t.where(1)) == rooms and t.me.held[0].ammo == 3
    assert not t.state.attack_discards and t.told("rolls for noise") == rolls


@pytest.mark.rule("NE-036")
@pytest.mark.parametrize(
    ("card", "picks", "rolls", "dealt", "ammo", "hand"),
    [
        ("adrenaline", ["mode:first"], ["hit"], 2, 4, 5),
        ("taking_aim", ["yes"], ["blank", "hit"], 2, 4, 4),
        ("full_auto", [], ["blank"], 3, 0, 4),
    ],
)
def test_shooting_cards(card, picks, rolls, dealt, ammo, hand):
    t = Table(hand=[card])
    t.arm("assault_rifle")
    foe = t.spawn("adult")
    t.combat_rolls(*rolls)
    t.next_attacks(6)
    t.do(f"play:{card}", *picks)
    assert (foe.injuries, t.me.held[0].ammo, len(t.me.hand)) == (dealt, ammo, hand)


def test_nerves_of_steel_ignores_a_surprise_attack_only():
    t = Table()
    t.hand(0, "nerves_of_steel")
    t.next_token("adult")
    t.next_attacks("claw")
    t.run(Op.ENCOUNTER, seat=0).play("play:nerves_of_steel")
    assert t.hurt() == (0, 0, 0)
    t.hand(0, "nerves_of_steel")
    assert t.attacks("scratch").hurt() == (1, 0, 1)
