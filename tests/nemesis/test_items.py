"""Finding, holding, trading, crafting and using items."""

import pytest

from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.nemesis import tables
from meeplegym.envs.nemesis.names import Hatch, Taint, Thing
from meeplegym.envs.nemesis.rules.gear import free_slots
from meeplegym.envs.nemesis.rules.trade import Trading
from meeplegym.envs.nemesis.rules.wounds import set_slime
from meeplegym.envs.nemesis.state import Op

from nemesis.table import Table


@pytest.mark.rule("NE-049", "NE-050", "NE-052")
@pytest.mark.parametrize("rules", ["tutorial", "official"])
def test_a_search_keeps_one_of_two(rules):
    t = Table(at=2, hand=["search"], rules=rules)
    t.place(2).items = 1
    t.next_items("grenade", "prototype_rifle")
    t.do("play:search", "item:prototype_rifle")
    deck = t.state.item_decks[0]
    assert t.item_id(deck.cards[0] if rules == "official" else deck.discards.top) == "grenade"
    assert t.me.held[1].ammo == 1 and t.place(2).items == 0 and not t.told("Grenade", 1)


@pytest.mark.rule("NE-049", "NE-051")
def test_where_a_search_is_possible():
    t = Table(hand=["search", "scavenging"])
    assert not t.can("play:search") and t.can("play:scavenging")
    for number in (1, 16):
        t.put(0, number)
        assert not t.can("play:scavenging")
    t.put(0, 7)
    t.place(7).items = 1
    t.mark("burning", 7)
    t.mark("broken", 7)
    assert t.do("play:search").legal == {"deck:red", "deck:yellow", "deck:green"}


@pytest.mark.rule("NE-059")
def test_an_empty_deck_is_rebuilt_from_its_discards():
    t = Table(at=2, hand=["scavenging"])
    deck = t.state.item_decks[0]
    t.next_items("decoy")
    deck.discards.push(deck.cards.pop())
    deck.cards.clear()
    assert t.do("play:scavenging").owned() == ["decoy", "rifle"]
    t.do("drop", "item:rifle")
    assert not deck.discards


@pytest.mark.rule("NE-041", "NE-053", "NE-054", "NE-153")
def test_hands_hold_two_heavy_things():
    t = Table(at=16, items=["extinguisher", "tools"])
    t.litter(16, Thing.EGG)
    assert t.do("pick_up").legal == {"item:rifle", "item:extinguisher", "object:egg"}
    t.play("item:extinguisher", "drop", "object:egg", "drop", "item:tools")
    assert (
        t.place(16).objects[Thing.EGG] == 1 and t.state.nest_eggs == 5 and t.state.actions_left == 1
    )
    assert len(t.state.item_decks[1].discards) == 2


@pytest.mark.rule("NE-042", "NE-043", "NE-052")
def test_trades_need_consent_and_keep_ammo_with_the_weapon():
    t = Table(items=["tools"])
    t.put(1, 7)
    t.other.held[0].ammo = 2
    assert "others_items:tools" not in t.sees(1)
    t.do(
        "trade",
        "seat:next_1",
        "item:tools",
        "item:six_shooter",
        "yes",
        "done",
        "seat:next_1",
        "done",
        "item:rifle",
        "no",
        "done",
    )
    assert (t.owned(0), t.owned(1)) == (["rifle", "six_shooter"], ["tools"]) and t.me.held[
        1
    ].ammo == 2
    assert (len(t.me.hand), len(t.other.hand)) == (4, 5)


@pytest.mark.rule("NE-042")
def test_any_item_can_be_offered_and_is_shown_to_the_partner_alone():
    t = Table(players=3)
    t.put(1, 7)
    for item in t.pack[tables.ITEMS]:
        t.me.held.clear()
        t.me.inventory.clear()
        t.give(0, item.id)
        t.perform(Trading(seat=0, offers_left=1)).play("seat:next_1", f"item:{item.id}", "done")
        seen = t.sees(1)
        assert seen[f"prompt_item:{item.id}"] == 1 and seen[f"others_items:{item.id}"]
        assert (f"others_items:{item.id}" in t.sees(2)) == item.heavy
        t.play("no")


@pytest.mark.rule("NE-044", "NE-057")
@pytest.mark.parametrize(
    ("items", "made"),
    [
        (["bandages", "alcohol"], "molotov"),
        (["chemicals", "medkit"], "antidote"),
        (["energy_charge", "tools"], "taser"),
        (["alcohol", "tools"], "flamethrower"),
    ],
)
def test_recipes(items, made):
    t = Table(items=items)
    t.do("craft")
    assert (
        t.owned() == sorted([made, "rifle"])
        and t.me.held.top.ammo == 4
        and sum(t.state.craftable) == 11
    )
    t.give(0, *items)
    zero(t.state.craftable)
    assert not t.can("craft")


@pytest.mark.rule("NE-045", "NE-046")
@pytest.mark.parametrize(
    ("character", "room", "price", "item"),
    [
        ("captain", 3, None, "log_key"),
        ("captain", 7, "duct_tape", "intercom"),
        ("pilot", 7, "energy_charge", "orbital_maneuvering"),
        ("pilot", 10, None, "pilot_key"),
        ("scientist", 7, "chemicals", "lab_equipment"),
        ("scientist", 12, None, "holo_computer"),
        ("scout", 7, "energy_charge", "motion_scanner"),
        ("scout", 1, None, "security_key"),
        ("soldier", 7, "tools", "armor"),
        ("mechanic", 7, "energy_charge", "flashlight"),
        ("mechanic", 17, None, "plasma_torch"),
    ],
)
def test_quest_tasks(character, room, price, item):
    t = Table(players=1, mode="solo", cast=[character])
    assert not t.can("activate") and item not in t.owned()
    t.put(0, room)
    t.mark("broken", room)
    t.give(0, *[price] * bool(price))
    t.do("activate")
    assert item in t.owned() and len(t.owned()) == 2 and len(t.me.hand) == 4


@pytest.mark.rule("NE-054", "NE-055")
def test_reloading_and_attachments():
    t = Table(at=2, items=["energy_charge", "extended_magazine", "chemicals"])
    t.arm("rifle", 1)
    t.state.actions_left = 6
    held = t.me.held[0]
    assert t.do("room_action").me.held[0].ammo == 3
    t.do("use:extended_magazine")
    assert (held.ammo, held.capacity, len(t.me.hand)) == (5, 6, 3)
    t.do("use:energy_charge", "mode:first")
    assert held.ammo == 6
    t.arm("flamethrower", 0)
    assert not t.can("room_action") and t.do("use:chemicals").me.held[0].ammo == 4


def test_the_autoloader_makes_charges_free():
    t = Table(at=2, cast=["soldier", "scout"], items=["energy_charge"])
    held = t.do("activate").me.held[0]
    assert (held.ammo, held.capacity) == (6, 6)
    held.ammo = 0
    t.hand(0)
    t.do("autoload")
    assert held.ammo == 6 and t.owned() == ["assault_rifle"]


@pytest.mark.rule("NE-056", "NE-110")
@pytest.mark.parametrize(
    ("item", "mode", "after"),
    [
        ("bandages", "first", (2, 0, 2)),
        ("bandages", "second", (0, 1, 1)),
        ("medkit", "first", (2, 0, 2)),
        ("medkit", "second", (2, 1, 0)),
    ],
)
def test_bandages_and_medkits(item, mode, after):
    t = Table(items=[item])
    t.put(1, 7)
    t.wound(1, "leg")
    t.wound(1, "body", dressed=True)
    t.other.light_wounds = 2
    t.do(f"use:{item}", "yes", f"mode:{mode}")
    assert (t.other.light_wounds, len(t.other.wounds), len(t.other.dressed)) == after


@pytest.mark.rule("NE-072", "NE-118")
@pytest.mark.parametrize(
    ("item", "picks", "dealt"), [("grenade", ["target:queen_1"], (2, 1)), ("molotov", [], (1, 1))]
)
def test_grenades_and_molotovs_hurt_everyone_in_the_room(item, picks, dealt):
    t = Table(items=[item])
    t.put(1, 6)
    queen, adult = t.spawn("queen", 6), t.spawn("adult", 6)
    t.spawn("adult", 8)
    t.close(7, 8)
    t.next_attacks(6, 5, 4)
    t.do(f"use:{item}", *picks)
    assert (
        (queen.injuries, adult.injuries) == dealt
        and t.hurt(1) == (0, 1, 0)
        and t.marked("burning") == [6] * (item == "molotov")
    )


def test_smoke_covers_an_escape():
    t = Table(items=["smoke_grenade"])
    t.put(1, 7)
    t.spawn("adult")
    t.do("use:smoke_grenade", "exit:1")
    assert t.where() == 6 and len(t.other.hand) == 4 and not t.state.attack_discards


def test_a_decoy_draws_intruders_after_one_attack():
    t = Table(items=["decoy"])
    t.spawn("adult")
    t.spawn("queen", 5)
    t.next_attacks("scratch")
    t.do("use:decoy", "exit:1")
    assert t.foes() == [("adult", 6), ("queen", 6)] and t.hurt() == (1, 0, 1)


@pytest.mark.parametrize(
    ("item", "picks", "rooms", "tokens"),
    [("recon_drone", ["place:slot_2"], 1, 1), ("ship_plans", ["place:slot_2"], 2, 0)],
)
def test_drones_and_plans_show_rooms_to_their_user(item, picks, rooms, tokens):
    t = Table(items=[item])
    t.hide(2)
    t.hide(3)
    t.do(f"use:{item}", *picks)
    assert (t.told("sees that", 0), t.told("The token in", 0), t.told("sees that", 1)) == (
        rooms,
        tokens,
        0,
    )


@pytest.mark.parametrize(("item", "signal"), [("comms_key", True), ("log_key", False)])
def test_keys_show_objectives(item, signal):
    t = Table(at=3, items=[item])
    assert t.can(f"use:{item}") != signal
    t.other.signal = signal
    t.aim_for(1, "mars")
    assert t.do(f"use:{item}").sees(0)["others_objectives:mars"] == 1


@pytest.mark.rule("NE-058")
@pytest.mark.parametrize(
    ("item", "room", "arrange", "picks", "check"),
    [
        ("evacuation_key", 5, None, [], lambda t: t.state.pods[0].hatch == Hatch.UNLOCKED),
        ("pilot_key", 9, None, [], lambda t: t.state.pods[1].hatch == Hatch.UNLOCKED),
        ("self_destruct_key", 3, None, [], lambda t: t.state.self_destruct == 6),
        ("tools", 7, lambda t: t.mark("broken", 7), ["mode:first"], lambda t: not t.state.broken),
        ("duct_tape", 7, lambda t: t.mark("broken", 7), [], lambda t: not t.state.broken),
        (
            "duct_tape",
            7,
            lambda t: t.give(0, "extinguisher"),
            [],
            lambda t: free_slots(t.content, t.me) == 1,
        ),
        ("extinguisher", 7, lambda t: t.mark("burning", 7), [], lambda t: not t.state.burning),
        ("clothes", 7, lambda t: set_slime(t.state, 0, True), [], lambda t: not t.me.slimed),
        ("clothes", 7, lambda t: t.wound(0, "leg"), [], lambda t: len(t.me.dressed) == 1),
        ("space_suit", 3, None, ["place:slot_12"], lambda t: t.where() == 12 and not t.me.hand),
        ("synthetic_food", 7, None, [], lambda t: len(t.me.hand) == 6),
        (
            "military_drugs",
            7,
            None,
            ["card:rest", "card:rest", "done"],
            lambda t: len(t.me.hand) == 5 and len(t.me.discards) == 3,
        ),
        ("taser", 21, None, [], lambda t: not t.other.hand),
        ("lab_equipment", 11, None, [], lambda t: t.state.revealed == 1),
        (
            "security_key",
            7,
            None,
            ["place:cockpit", "exit:3", "done"],
            lambda t: t.door(1, 2) == "closed",
        ),
    ],
)
def test_simple_items(item, room, arrange, picks, check):
    t = Table(at=room, items=[item])
    if arrange:
        arrange(t)
    assert not check(t)
    assert check(t.do(f"use:{item}", *picks)) and item not in t.owned()


def test_reusable_quest_items():
    t = Table(items=["plasma_torch", "flashlight"])
    t.smash(7, 6)
    t.place(7).items = 1
    t.next_items("decoy", "decoy")
    t.do("use:plasma_torch", "exit:1", "use:flashlight", "deck:red")
    assert (
        t.door(7, 6) == "closed"
        and t.place(7).items == 0
        and len(t.me.hand) == 2
        and {"flashlight", "plasma_torch"} < set(t.owned())
    )


def test_the_motion_scanner_rerolls_once():
    t = Table(items=["motion_scanner"])
    t.noise_rolls(1, 2)
    t.do("move:1", "use:motion_scanner")
    assert t.noisy(6) == [2] and len(t.me.hand) == 3 and t.question == Op.TURN


def test_the_intercom_and_holo_computer_reach_further():
    t = Table(hand=["order", "motivation", "intranet"], items=["intercom", "holo_computer"])
    t.put(1, 3)
    assert t.can("play:intranet") and len(t.do("play:motivation").other.hand) == 6
    assert t.do("play:order", "exit:1").where(1) == 1


def test_an_injection_gives_a_long_turn():
    t = Table(items=["adrenaline_injection"])
    t.fill(t.me.deck, "rest")
    t.do("use:adrenaline_injection", *["move:1"] * 5)
    assert t.seat == 0 and t.do("pass").seat == 1


def test_orbital_maneuvering_ends_the_round_without_attacks():
    t = Table(items=["orbital_maneuvering"])
    t.spawn("adult")
    t.wound(1, "bleeding")
    t.next_event("bulkheads_open")
    t.next_token("blank")
    t.do("use:orbital_maneuvering", "done", "done")
    assert t.state.round == 2 and not t.state.attack_discards and t.other.light_wounds == 1


@pytest.mark.rule("NE-115", "NE-117")
def test_alcohol_and_the_antidote():
    t = Table(hand=[Taint.UNSCANNED], items=["alcohol", "antidote"])
    t.scans_find(True)
    t.do("use:alcohol")
    assert not t.me.larva and t.hurt() == (0, 0, 1) and t.me.discards.top == Taint.UNSCANNED
    t.me.larva = True
    t.do("use:antidote", "done")
    assert (
        not t.me.larva
        and t.me.deck.count(Taint.UNSCANNED) == 1 == t.hurt()[2]
        and len(t.me.hand) == 2
        and t.state.passed == 1
    )
