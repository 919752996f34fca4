"""Twin games tell a leak from open information, whatever the game's `resample` claims."""

from dataclasses import replace

import kuhn_poker as kuhn
import pytest

import meeplegym as mg
from meeplegym.benchmarks.conformance.suite import THOROUGH
from meeplegym.benchmarks.conformance.twins import resamples_every_secret
from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.events import Events
from meeplegym.envs.core.features import Features
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.steps import Steps
from meeplegym.envs.runtime.setup import Setup

from support.cli import run
from support.games import registered

features, events = Features(kuhn.features), Events(kuhn.events)
THEIRS = features.add("theirs", "The other card.", Axis("card", kuhn.Card))
DEALT = events.add(
    "{seat} is dealt {0}.", Axis("card", kuhn.Card), veiled="{seat} is dealt a card."
)


def nothing(state, content, seat, luck):
    pass


def observe_both(state, content, seat, view):
    kuhn.observe(state, content, seat, view)
    view.flag(THEIRS, state.cards[1 - seat])


def render_both(state, setup, seat):
    return kuhn.render(state, setup, NONE)


def render_no_card(state, setup, seat):
    return f"{len(state.moves)} moves"


def deal_in_private(state, content):
    kuhn.set_up(state, content)
    for seat in range(2):
        state.emit(DEALT, seat, state.cards[seat], to=1 << seat)


def deal_aloud(state, content):
    kuhn.set_up(state, content)
    for seat in range(2):
        state.emit(DEALT, seat, state.cards[seat])


def poker(render=kuhn.render, **rules):
    changed = replace(kuhn.GAME.rules, **{"resample": nothing} | rules)
    return replace(kuhn.GAME, rules=changed, render=render, features=features, events=events)


# The first move is a secret pick, with no chance in the game at all.


def deal_in_order(state, content):
    for card in kuhn.Card:
        state.cards.push(card)
    state.ask(0)


def observe_no_move(state, content, seat, view):
    view.flag(kuhn.CARD, state.cards[seat])


def pick_in_secret(state, content, frame, act, item):
    state.moves.push(act)
    if frame.seat == 0:
        state.ask(1)
    else:
        kuhn.pay(state, kuhn.End.SHOWDOWN, int(state.moves[0] == act), 1)


picks = Steps()
picks.offers(kuhn.Op.TURN)(kuhn.offer_moves)
picks.takes(kuhn.Op.TURN)(pick_in_secret)
PENNIES = {"set_up": deal_in_order, "steps": picks}


def resample_the_pick(state, content, seat, luck):
    if state.moves:
        state.moves[0] = luck.below(2)


LEAKS = {
    "nothing shows player_. state.cards": poker(),
    "observation shows state.cards, which its text keeps": poker(observe=observe_both),
    "text shows state.cards, which its observation keeps": poker(render_both),
    "log shows state.cards": poker(set_up=deal_aloud),
    "observation and text shows state.cards, which its log keeps": poker(
        render_both, observe=observe_both, set_up=deal_in_private
    ),
    "nothing shows player_1 state.moves": poker(render_no_card, observe=observe_no_move, **PENNIES),
}
HONEST = {
    "poker": kuhn.GAME,
    "open cards": poker(render_both, observe=observe_both),
    "open cards, logged": poker(render_both, observe=observe_both, set_up=deal_aloud),
    "open cards that only the observation shows": poker(render_no_card, observe=observe_both),
    "no chance": poker(set_up=deal_in_order),
    "a secret pick": poker(
        render_no_card, observe=observe_no_move, resample=resample_the_pick, **PENNIES
    ),
}


@pytest.mark.parametrize("message", LEAKS)
def test_a_secret_that_is_not_resampled_is_found_and_named(message):
    with pytest.raises(mg.EngineFault, match=message):
        resamples_every_secret(Setup(LEAKS[message]), THOROUGH)


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_game_passes(name):
    resamples_every_secret(Setup(HONEST[name]), THOROUGH)


def test_check_fails_a_shown_secret_that_the_soak_cannot_see():
    with registered(LEAKS["observation shows state.cards, which its text keeps"]) as name:
        assert run("soak", name, "--games", 100).status == 0
        ran = run("check", name)
    assert ran.status == 1
    assert "Failed: resamples_every_secret (set-up default): player_" in ran.out
    assert "kuhn_poker fails 1 of 18 checks." in ran.out


def test_an_error_in_a_view_is_reported_with_its_line():
    with registered(replace(kuhn.GAME, prompt=lambda state, setup: 1 / 0)) as name:
        ran = run("check", name, "--setup", "default")
    assert ran.status == 1
    assert f"ZeroDivisionError: division by zero ({__file__}, line " in ran.out
