"""Rulings where the rulebook is silent."""

import pytest

from meeplegym.envs.nemesis.state import Op

from nemesis.table import Table


@pytest.mark.rule("NE-175")
def test_an_interrupter_knows_the_declared_pick():
    t = Table(hand=["reconnaissance"])
    t.put(1, 7)
    t.hand(1, "interruption")
    t.do("play:reconnaissance", "exit:2")
    assert t.question == Op.INTERRUPT and t.sees(1)["prompt_exit:2"] and len(t.me.hand) == 3


@pytest.mark.rule("NE-175")
@pytest.mark.parametrize(
    ("room", "picks", "named"),
    [
        (1, ["room_action", "mode:second", "letter:d"], "(D)"),
        (15, ["room_action", "pod:2"], "(Pod 2)"),
        (7, ["use:taser", "mode:second"], "(player_1)"),
        (7, ["melee"], "(Adult with 0 injuries)"),
    ],
)
def test_the_interrupter_is_told_the_pick(room, picks, named):
    t = Table(at=room, items=["taser"])
    t.put(1, room)
    t.hand(1, "interruption")
    t.spawn("adult")
    assert t.do(*picks).question == Op.INTERRUPT and named in t.position.prompt()


@pytest.mark.rule("NE-176")
def test_a_refusal_wastes_a_treatment():
    t = Table(items=["bandages"])
    t.put(1, 7)
    t.other.light_wounds = 1
    assert t.do("use:bandages", "no").other.light_wounds == 1 and t.owned() == ["rifle"]


@pytest.mark.rule("NE-176")
@pytest.mark.parametrize(("picks", "room"), [(["yes", "exit:2"], 8), (["no"], 7)])
def test_a_refusal_lets_the_shooter_go_or_stay(picks, room):
    t = Table(hand=["suppressive_fire"])
    t.put(1, 7)
    t.spawn("adult")
    t.do("play:suppressive_fire", "mode:second", "exit:1", "no", *picks)
    assert (t.where(0), t.where(1), t.question) == (room, 7, Op.TURN)
    assert not t.state.attack_discards


@pytest.mark.rule("NE-177")
@pytest.mark.parametrize(
    ("kind", "cards"), [("creeper", ["summoning"]), ("creeper", ["transformation"]), ("larva", [])]
)
def test_armor_stops_a_whole_attack(kind, cards):
    t = Table(items=["armor"])
    t.spawn(kind)
    t.next_token("adult")
    t.attacks(*cards)
    assert all(t.sees(0)[f"prompt_attack:{card}"] for card in cards)
    t.play("use:armor")
    assert t.foes() == [(kind, 7)] and not t.me.larva and t.owned() == ["rifle"]


@pytest.mark.rule("NE-177")
def test_nerves_of_steel_does_not_stop_a_summoning():
    t = Table()
    t.hand(0, "nerves_of_steel")
    t.next_token("queen")
    t.next_attacks("summoning")
    assert t.run(Op.ENCOUNTER, seat=0).question is None and t.told("The bag gives") == 2


@pytest.mark.rule("NE-178")
def test_dropping_one_of_a_bound_pair_frees_the_other():
    t = Table(items=["duct_tape", "extinguisher"])
    assert len(t.do("use:duct_tape").state.item_decks[1].discards) == 1
    assert t.do("drop", "item:extinguisher").me.held[0].bundle == 0


@pytest.mark.rule("NE-179")
def test_inactive_quest_items_stay_put():
    t = Table(at=2, cast=["soldier", "scout"], items=["grenade", "decoy"])
    assert t.do("drop").legal == {"item:assault_rifle", "item:grenade", "item:decoy"}
    assert not t.play("item:assault_rifle").can("activate")


@pytest.mark.rule("NE-180")
def test_an_engine_is_worth_a_second_look_only_once_handled():
    t = Table(at=21)
    assert not t.do("room_action").can("room_action")
    t.me.stale_engines = 1
    assert t.can("room_action")


@pytest.mark.rule("NE-181")
def test_the_forty_first_item_is_discarded():
    t = Table(items=["decoy"] * 41)
    assert len(t.me.inventory) == 40 and len(t.state.item_decks[0].discards) == 1


@pytest.mark.rule("NE-181")
def test_four_injury_counts_can_be_told_apart():
    t = Table()
    adults = [t.spawn("adult", injuries=injuries) for injuries in (4, 3, 2, 1, 0)]
    t.combat_rolls("hit")
    t.next_attacks(6)
    assert t.do("shoot").legal == {f"target:adult_{rank}" for rank in (1, 2, 3, 4)}
    t.play("target:adult_3")
    assert [adult.injuries for adult in adults] == [4, 3, 3, 1, 0]


@pytest.mark.rule("NE-182")
def test_a_drop_comes_before_an_action_or_a_pass():
    t = Table()
    assert t.do("move:1").can("drop") and t.do("move:1").seat == 1
    assert t.do("pass", "done").seat == 0 and t.can("drop")
