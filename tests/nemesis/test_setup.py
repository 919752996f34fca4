"""Setting up, and the options."""

import pytest

import meeplegym as mg
from meeplegym.envs.core.bits import each
from meeplegym.envs.core.records import NONE
from meeplegym.envs.kit import Scenario
from meeplegym.envs.nemesis import tables
from meeplegym.envs.nemesis.names import Hatch, Role, Thing

from nemesis.table import Table


@pytest.mark.rule("NE-008", "NE-009", "NE-010", "NE-013", "NE-014", "NE-016")
def test_the_ship_is_laid_out():
    s = Scenario("nemesis", seed=3)
    state, rooms = s.state, s.pack[tables.ROOMS]
    groups = [rooms[state.places[n].room].group.name for n in range(21)]
    assert [n + 1 for n, group in enumerate(groups) if group == "EXTRA"] == [6, 7, 8, 14, 15]
    assert groups.count("BASIC") == 11 and len({state.places[n].room for n in range(21)}) == 21
    assert [n + 1 for n in each(state.explored)] == [1, 11, 19, 20, 21]
    assert sum(state.places[n].token != NONE for n in range(21)) == 16
    assert (state.closed, state.destination, state.time, state.self_destruct) == (0, 1, 15, 0)
    assert len(set(state.weaknesses)) == 3 and state.nest_eggs == 5 and not state.revealed
    assert [len(deck.cards) for deck in state.item_decks] == [30, 30, 30]
    assert (len(state.events), len(state.attacks), len(state.wound_deck)) == (20, 20, 16)
    assert state.contamination_left == 27 and sum(state.craftable) == 12


@pytest.mark.rule("NE-013")
def test_engines_work_half_the_time():
    results = mg.simulate("nemesis", games=2000, threads=1, mode="solo", patch={"settings.time": 1})
    assert results.metrics["working_engines"].mean() == pytest.approx(1.5, abs=0.08)


@pytest.mark.rule("NE-011", "NE-012", "NE-015", "NE-018")
@pytest.mark.parametrize(("players", "pods"), [(2, 2), (3, 3), (4, 3), (5, 4)])
def test_pods_bag_and_objectives_follow_the_player_count(players, pods):
    s = Scenario("nemesis", players=players)
    docked = [(pod.section, pod.hatch) for pod in s.state.pods if pod.hatch]
    assert (
        docked
        == [(section, Hatch.LOCKED) for section in [Role.SECTION_A, Role.SECTION_B] * 2][:pods]
    )
    assert [(s.state.bag & tokens).bit_count() for tokens in s.content.tokens_of] == [
        4,
        1,
        3 + players,
        0,
        1,
        1,
    ]
    for seat in range(players):
        dealt = [s.pack[tables.OBJECTIVES][o] for o in s.state.players[seat].objectives]
        assert [row.deck.name for row in dealt] == ["PERSONAL", "CORPORATE"]
        assert all(row.players <= players for row in dealt)
        assert sum("is dealt the objective" in line for line in s.log(seat)) == 2


@pytest.mark.rule("NE-017", "NE-019", "NE-020")
def test_players_draft_by_number_and_wake_together():
    s = Scenario("nemesis", seed=1)
    players = s.state.players
    for number in (1, 2, 3):
        assert players[s.seat].number == number and len(s.legal) == 2
        s.play(min(s.legal))
    assert players[s.seat].number == 1 and s.seat == s.state.first_player
    assert len({players[seat].character for seat in range(3)}) == 3
    for player in list(players)[:3]:
        assert (player.place + 1, len(player.hand), len(player.deck), len(player.quests)) == (
            11,
            5,
            5,
            2,
        )
        assert player.held[0].ammo == player.held[0].capacity > 0
    assert s.state.places[10].objects[Thing.BLUE_CORPSE] == 1


@pytest.mark.rule("NE-001")
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 1}, "solo"),
        ({"players": 6}, "5"),
        ({"mode": "solo", "players": 2}, "must be 1"),
        ({"characters": ["scout"]}, "3 different"),
        ({"mode": "solo", "characters": ["cook"]}, "captain"),
        ({"rules": "house"}, "official"),
    ],
)
def test_bad_options_are_explained(options, cause):
    with pytest.raises(mg.InputError, match=cause):
        mg.make("nemesis", **options)


@pytest.mark.rule("NE-170")
def test_solo_keeps_one_of_two_and_halves_counters():
    s = Scenario("nemesis", mode="solo")
    assert {s.pack[tables.OBJECTIVES][o].deck.name for o in s.state.players[0].objectives} == {
        "COOP"
    }
    t = Table(players=1, mode="solo")
    t.hide(6, token="door_3")
    assert t.do("move:1").place(6).items == 2


def test_a_designer_can_add_an_item():
    row = {"id": "stim", "name": "Stim", "green": 2, "effect": "heal_light(1); draw(2)"}
    t = Table(items=["stim"], rows={"items": [row]})
    t.me.light_wounds = 2
    t.do("use:stim")
    assert t.me.light_wounds == 1 and len(t.me.hand) == 6 and t.owned() == ["rifle"]


@pytest.mark.parametrize(
    ("patch", "cause"),
    [
        ({"items.grenade.effect": "wound(1)"}, "only costs"),
        ({"items.grenade.effect": ""}, "needs an effect"),
        ({"rooms.armory.effect": "room_action"}, "cannot take"),
        ({"settings.infected": 40}, "infected"),
        ({"tokens.blank.copies": 0}, "blank"),
        ({"places.cockpit.exits": "vents vents slot_2 slot_4"}, "lead back"),
    ],
)
def test_unplayable_packs_are_refused(patch, cause):
    with pytest.raises(mg.InputError, match=cause):
        mg.make("nemesis", patch=patch)
