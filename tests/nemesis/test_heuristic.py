"""The heuristic player's strength."""

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.api import set_up
from meeplegym.envs.nemesis.names import Taint, Thing
from meeplegym.envs.nemesis.rules.trade import Trading
from meeplegym.envs.nemesis.state import Op

from nemesis.table import Table
from support.equivalents import equivalent_patch


def choice(t):
    t.refresh()
    return t.setup.action_names[mg.load_agent("heuristic").action(t.position)]


def test_crews_survive_and_win():
    results = mg.simulate("nemesis", agents="heuristic", games=4000, seed=1, threads=1)
    assert results.metrics["survived"].mean() >= 0.35 and results.wins.mean() >= 0.20


def test_styles_differ():
    kills = [
        mg.simulate("nemesis", agents=f"heuristic:{style}", games=1000, threads=1)
        .metrics["kills"]
        .mean()
        for style in ("aggressive", "cautious")
    ]
    assert kills[0] > 1.1 * kills[1]


def test_a_crew_wins_co_op_with_every_objective():
    results = mg.simulate("nemesis", agents="heuristic", mode="coop", games=2000, seed=1, threads=1)
    objectives = results.metrics["objective"]
    assert results.wins.mean() >= 0.18
    assert all(results.wins[objectives == held].mean() >= 0.1 for held in np.unique(objectives))


@pytest.mark.parametrize("seed", range(3))
def test_equivalent_scripts_give_the_same_games(seed):
    columns = ("cards.effect", "items.effect", "rooms.effect")
    patch = equivalent_patch(set_up("nemesis").pack, columns, "time < 0", seed)
    plain, rewritten = (
        mg.simulate("nemesis", agents="heuristic", games=150, threads=1, patch=changes)
        for changes in (None, patch)
    )
    assert (plain.decisions == rewritten.decisions).all() and (plain.wins == rewritten.wins).all()


@pytest.mark.parametrize(
    ("effect", "used"),
    [
        ("once_per_game(heal_light(light_wounds))", True),
        ("chance(90, heal_light, otherwise=wound(1))", True),
        ("chance(10, heal_light, otherwise=serious_wound)", False),
        ("roll(6, when(rolled > 6, heal_light))", False),
        ("for_rounds(3, heal_light)", True),
    ],
)
def test_the_shared_words_are_priced(effect, used):
    t = Table(at=11, hand=["motivation"], patch={"cards.motivation.effect": effect})
    t.me.light_wounds = 2
    t.wound(0, "leg", "hand", dressed=True)
    assert (choice(t) == "play:motivation") == used


def test_a_job_between_two_crewmates_goes_by_number_and_not_by_seat():
    def first_move(seat, number):
        t = Table(at=11, mode="coop", cast=("captain", "soldier"))
        t.put(1, 11)
        t.aim_for(0, "crew_autopsy")
        t.aim_for(1, "crew_egg")
        t.state.players[seat].number, t.state.players[1 - seat].number = number, 3 - number
        t.state.places[10].things = t.state.places[10].objects[Thing.BLUE_CORPSE] = 0
        t.litter(7, Thing.BLUE_CORPSE)
        t.state.working_engines = 0b111
        return choice(t.run(Op.TURN, seat=seat)).split(":")[1]

    by_seat = [[first_move(seat, number) for number in (1, 2)] for seat in (0, 1)]
    assert by_seat[0] == by_seat[1] and by_seat[0][0] != by_seat[0][1]


def test_a_crewmate_is_given_what_it_needs_more():
    t = Table(at=21, mode="coop", items=["antidote"])
    t.other.larva = True
    t.fill(t.other.discards, *[Taint.INFECTED] * 3)
    t.perform(Trading(seat=0, offers_left=1))
    while t.question is not None:
        t.play(choice(t))
    assert "antidote" in t.owned(1)


@pytest.mark.parametrize(("asked", "answer"), [("energy_charge", "no"), ("chemicals", "yes")])
def test_a_rival_deals_only_if_it_gains(asked, answer):
    t = Table(at=21, items=["tools"], cast=("scout", "soldier"))
    t.give(1, asked)
    t.other.held[0].ammo = 0
    t.perform(Trading(seat=0, offers_left=1)).play("seat:next_1", "item:tools", f"item:{asked}")
    assert choice(t) == answer
