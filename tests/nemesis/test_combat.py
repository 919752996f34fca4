"""Shots, melee, intruders' attacks, wounds and weaknesses."""

import pytest

from meeplegym.envs.core.bits import bit
from meeplegym.envs.nemesis.names import Hatch, Taint, Thing
from meeplegym.envs.nemesis.state import Op

from nemesis.table import Table


@pytest.mark.rule("NE-090", "NE-091")
@pytest.mark.parametrize(
    ("kind", "injuries"),
    [("creeper", [0, 1, 1, 1, 2]), ("adult", [0, 0, 1, 1, 2]), ("breeder", [0, 0, 0, 1, 2])],
)
def test_die_faces_by_size(kind, injuries):
    for rolled, dealt in zip(("blank", "small", "medium", "hit", "double"), injuries, strict=True):
        t = Table()
        foe = t.spawn(kind)
        t.combat_rolls(rolled)
        t.next_attacks(6, 5)
        t.do("shoot")
        assert (foe.injuries, t.me.held[0].ammo, len(t.me.hand)) == (dealt, 3, 4)


@pytest.mark.rule("NE-090", "NE-093")
@pytest.mark.parametrize(
    ("weapon", "rolled", "dealt"),
    [
        ("six_shooter", "double", 3),
        ("six_shooter", "hit", 1),
        ("shotgun", "hit", 2),
        ("shotgun", "medium", 0),
        ("pistol", "double", 1),
        ("assault_rifle", "double", 3),
        ("sawed_off", "hit", 2),
        ("prototype_shotgun", "small", 1),
        ("prototype_shotgun", "hit", 2),
        ("flamethrower", "medium", 1),
        ("flamethrower", "double", 2),
    ],
)
def test_weapons_modify_the_die(weapon, rolled, dealt):
    t = Table()
    t.arm(weapon)
    foe = t.spawn("queen")
    t.combat_rolls(rolled)
    t.next_attacks(6, 5)
    t.do("shoot")
    assert foe.injuries == dealt and bool(t.marked("burning")) == (
        (weapon, rolled) == ("flamethrower", "double")
    )


@pytest.mark.rule("NE-093")
@pytest.mark.parametrize(
    ("weapon", "rolls", "dealt", "ammo"),
    [("prototype_pistol", ["blank", "hit"], 1, 2), ("prototype_rifle", ["double"], 3, 4)],
)
def test_prototypes_reroll_and_overcharge(weapon, rolls, dealt, ammo):
    t = Table()
    t.arm(weapon)
    foe = t.spawn("queen")
    t.combat_rolls(*rolls)
    t.next_attacks(6, 5)
    t.do("shoot", "yes")
    assert (foe.injuries, t.me.held[0].ammo, t.told("The check")) == (dealt, ammo, 2)


@pytest.mark.rule("NE-092")
@pytest.mark.parametrize(
    ("rolled", "dealt", "hurt"), [("double", 1, (0, 0, 1)), ("small", 0, (0, 1, 1))]
)
def test_melee_contaminates_and_a_miss_wounds(rolled, dealt, hurt):
    t = Table()
    foe = t.spawn("adult")
    t.combat_rolls(rolled)
    t.next_attacks(6)
    t.do("melee")
    assert (foe.injuries, t.hurt()) == (dealt, hurt)


@pytest.mark.rule("NE-080", "NE-094", "NE-097")
@pytest.mark.parametrize(
    ("kind", "injuries", "cards", "dies"),
    [
        ("larva", 0, [], True),
        ("adult", 2, [3], True),
        ("adult", 2, [4], False),
        ("queen", 4, [2, 3], True),
        ("breeder", 3, [2, 3], False),
    ],
)
def test_injury_checks(kind, injuries, cards, dies):
    t = Table()
    t.spawn(kind, injuries=injuries)
    t.combat_rolls("hit")
    t.next_attacks(*cards)
    bag = t.state.bag
    t.do("shoot")
    assert (
        (not t.foes()) == dies and t.state.bag == bag and len(t.state.attack_discards) == len(cards)
    )
    assert t.place(7).objects[Thing.CARCASS] == (
        dies and kind != "larva"
    ) and t.state.queen_dead == (kind == "queen")


@pytest.mark.rule("NE-095", "NE-096")
def test_the_arrow_means_retreat_and_never_death():
    t = Table()
    t.spawn("queen", injuries=20)
    t.combat_rolls("hit")
    t.next_attacks(2, 0)
    t.next_event("life_support_failure")
    t.do("shoot")
    assert (
        t.foes() == [("queen", 8)] and len(t.state.event_discards) == 1 and not t.marked("broken")
    )


@pytest.mark.rule("NE-098")
def test_a_taser_checks_first_and_repels_once():
    t = Table(items=["taser"])
    foe = t.spawn("adult")
    t.next_attacks(0)
    t.next_event("damage")
    t.do("use:taser")
    assert t.foes() == [("adult", 8)] and foe.injuries == 1 and t.told("retreats") == 1


@pytest.mark.rule("NE-007", "NE-099", "NE-100")
def test_escaping_draws_an_attack_from_each_by_size():
    t = Table()
    t.spawn("creeper")
    t.spawn("queen")
    t.next_attacks("claw", "tail")
    t.do("move:1")
    assert t.hurt() == (2, 0, 1) and t.where() == 6 and t.told("Creeper draws Tail and misses")


@pytest.mark.rule("NE-100", "NE-111", "NE-112", "NE-113")
def test_death_leaves_a_corpse_and_unlocks_pods():
    t = Table(items=["tools"])
    t.carry(0, Thing.EGG)
    t.wound(0, "body")
    t.spawn("queen")
    t.next_attacks("tail")
    t.do("move:1")
    assert t.fate() == "attack" and not t.owned() and not t.state.item_decks[1].discards
    assert (
        t.place(7).things == bit(Thing.EGG) | bit(Thing.CORPSE_0)
        and t.state.pods[0].hatch == Hatch.UNLOCKED
    )


@pytest.mark.rule("NE-101", "NE-102", "NE-121", "NE-122")
@pytest.mark.parametrize(
    ("hand", "target"), [(["rest"] * 5, 0), (["rest"] * 4 + [Taint.UNSCANNED] * 2, 1)]
)
def test_the_fewest_action_cards_draw_the_attack(hand, target):
    t = Table(players=3)
    t.put(1, 7)
    t.hand(1, *hand)
    t.put(2, 1)
    t.spawn("adult", 1)
    t.spawn("adult")
    t.attacks("scratch", "claw")
    assert [t.hurt(seat)[0] for seat in range(3)] == [target == 0, target == 1, 2]


@pytest.mark.rule("NE-103", "NE-109")
@pytest.mark.parametrize(
    ("card", "kind", "wounds", "hurt"),
    [
        ("scratch", "creeper", 0, (1, 0, 1)),
        ("claw", "adult", 0, (2, 0, 1)),
        ("claw", "creeper", 0, (0, 0, 0)),
        ("bite", "adult", 1, (0, 2, 0)),
        ("bite", "adult", 2, None),
        ("tail", "queen", 0, (0, 1, 0)),
        ("tail", "queen", 1, None),
        ("slime", "adult", 0, (0, 0, 1)),
        ("scratch", "adult", 3, None),
    ],
)
def test_attack_cards(card, kind, wounds, hurt):
    t = Table()
    t.wound(0, *["body"] * wounds, dressed=True)
    t.spawn(kind)
    t.attacks(card)
    assert (t.hurt() if t.me.active else None) == hurt and t.me.slimed == (card == "slime")


@pytest.mark.rule("NE-103")
def test_frenzy_strikes_all_and_armor_shields_one():
    t = Table(items=["armor"])
    t.put(1, 7)
    t.spawn("breeder")
    t.attacks("frenzy").play("use:armor")
    assert (t.hurt(0), t.hurt(1), t.owned()) == ((0, 0, 0), (0, 1, 0), ["rifle"])


@pytest.mark.rule("NE-103", "NE-122")
def test_transformation_and_summoning():
    t = Table()
    t.hand(0)
    t.spawn("creeper", injuries=1)
    t.attacks("transformation", "claw")
    assert t.foes() == [("breeder", 7)] and t.hurt() == (2, 0, 1)
    t = Table()
    t.hand(0)
    t.spawn("creeper")
    t.next_token("adult")
    t.attacks("summoning")
    assert t.foes() == [("adult", 7), ("creeper", 7)] and len(t.state.attack_discards) == 1


@pytest.mark.rule("NE-103")
def test_an_empty_attack_deck_is_reshuffled():
    t = Table()
    t.spawn("adult")
    t.state.attack_discards.take_all(t.state.attacks)
    t.attacks()
    assert (len(t.state.attacks), len(t.state.attack_discards)) == (19, 1)


@pytest.mark.rule("NE-104", "NE-105", "NE-114")
def test_larvae_infest():
    t = Table()
    t.spawn("larva")
    t.spawn("larva")
    t.attacks()
    assert (
        t.me.larva and t.me.active and not t.foes() and list(t.me.discards) == [Taint.UNSCANNED] * 2
    )


@pytest.mark.rule("NE-106", "NE-107")
def test_light_wounds_roll_over():
    t = Table()
    t.me.light_wounds = 2
    t.spawn("adult")
    assert t.attacks("claw").hurt() == (1, 1, 1) and t.attacks("bite").hurt() == (1, 2, 1)


@pytest.mark.rule("NE-108", "NE-110")
def test_serious_wounds_have_penalties_that_do_not_stack():
    t = Table()
    t.hand(0)
    t.wound(0, "body", "body")
    t.wound(1, "body", dressed=True)
    t.hand(1)
    t.run(Op.ROUND)
    assert (len(t.me.hand), len(t.other.hand)) == (4, 5)
    t = Table(items=["tools"])
    t.wound(0, "leg", "hand")
    assert len(t.do("use:tools", "exit:2").me.hand) == 3
    t.spawn("adult")
    t.next_attacks("tail")
    assert len(t.do("move:1").me.hand) == 1
    t = Table()
    t.carry(0, Thing.EGG)
    t.next_wound("arm")
    t.spawn("adult")
    assert t.attacks("bite").legal == {"item:rifle", "object:egg"}


@pytest.mark.rule("NE-118")
def test_characters_are_no_targets():
    t = Table()
    t.put(1, 7)
    assert not t.can("shoot") and not t.can("melee")


@pytest.mark.rule("NE-152", "NE-154")
def test_eggs_can_be_shot_and_smashed():
    t = Table(at=16)
    t.litter(16, Thing.EGG)
    t.combat_rolls("double", "blank")
    t.do("shoot", "target:nest_eggs")
    assert t.state.nest_eggs == 3 and t.can("room_action")
    t.do("melee", "target:loose_eggs")
    assert t.hurt() == (0, 0, 0) and t.told("rolls for noise") == 2


@pytest.mark.rule("NE-152", "NE-153")
@pytest.mark.parametrize(("item", "left"), [("grenade", 3), ("molotov", 4)])
def test_throws_destroy_eggs_and_the_thrower_rolls(item, left):
    t = Table(at=12, items=[item])
    t.noise_rolls(1)
    t.do(f"use:{item}")
    assert t.state.nest_eggs == left and t.noisy(12) == [1, 2]


@pytest.mark.rule("NE-149")
@pytest.mark.parametrize(
    ("weakness", "weapon", "rolled", "dealt"),
    [
        ("vital_places", "rifle", "blank", 1),
        ("fire", "flamethrower", "hit", 2),
        ("energy", "rifle", "hit", 2),
        ("energy", "six_shooter", "hit", 1),
    ],
)
def test_weaknesses_change_shots(weakness, weapon, rolled, dealt):
    t = Table()
    t.reveal(weakness)
    t.arm(weapon)
    foe = t.spawn("adult")
    t.combat_rolls(rolled)
    t.next_attacks(6)
    t.do("shoot")
    assert foe.injuries == dealt


@pytest.mark.rule("NE-149")
def test_the_other_weaknesses():
    t = Table(items=["extinguisher"])
    for weakness in (
        "reaction_to_danger",
        "way_of_moving",
        "way_of_fighting",
        "phosphates",
        "brink_of_extinction",
    ):
        t.reveal(weakness)
    t.spawn("adult")
    t.next_attacks(2)
    t.do("use:extinguisher")
    assert not t.foes()
    t.hand(0, "rest")
    t.next_token("adult", 2)
    t.run(Op.ENCOUNTER, seat=0)
    assert t.foes() == [("adult", 7)] and not t.told("attacks") and not t.told("misses")
    assert t.attacks("bite").hurt() == (1, 0, 0)
    t.spawn("adult", 1)
    t.close(1, 3)
    assert t.event("malfunction").door(1, 3) == "closed"
