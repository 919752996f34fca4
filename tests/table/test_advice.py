"""Hints, a replay's win chances, and the steps since a player's last move."""

from dataclasses import replace

import kuhn_poker
import pytest

import meeplegym as mg
from meeplegym.envs.narration.narrator import Narrator
from meeplegym.envs.registry import BUILT_IN
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup
from meeplegym.table.chances import win_chances
from meeplegym.table.hints import hint
from meeplegym.table.live_game import LiveGame
from meeplegym.table.recap import recap
from meeplegym.table.review import review
from meeplegym.table.timeline import Timeline
from meeplegym.table.work import Progress


def facing_a_bet():
    """Kuhn poker's second player, in one deal for each chance that a call wins: 0, 1/2 and 1."""
    setup, found = Setup(kuhn_poker.GAME, engine="interpreted"), {}
    for seed in range(30):
        position = Position(setup)
        position.reset(seed, 0)
        position.step(setup.action_names.index("bet"))
        found[position.state.cards[1] / 2] = position
    return found


def test_win_chances_are_those_of_the_cards_that_the_seat_cannot_see():
    deals = facing_a_bet()
    assert len(deals) == 3
    for chance, position in deals.items():
        fold, call = win_chances(position, position.legal_actions(), range(200)).mean(axis=1)
        assert (fold, call) == (0, pytest.approx(chance, abs=0.1 * (0 < chance < 1)))


def test_folding_the_best_card_is_advised_against_and_found_afterwards():
    position = facing_a_bet()[1]
    fold, call = position.legal_actions()
    assert [(m.action, m.chance) for m in hint(position, "", Progress()).moves] == [
        (call, 1),
        (fold, 0),
    ]
    folded, called = position.clone(), position.clone()
    folded.step(fold)
    called.step(call)
    found = review(Timeline.of(folded), 1, Progress())
    assert found.points == [(1, 0)]
    assert [(m.step, m.chance, m.better_chance) for m in found.mistakes] == [(1, 0, 1)]
    assert review(Timeline.of(called), 1, Progress()) == ([(1, 1)], [])


def games_of(game, moves):
    setup, player = mg.make(game).setup, mg.load_agent("heuristic")
    seats = dict.fromkeys(setup.agents, "heuristic") | {setup.agents[0]: "human"}
    live = LiveGame.deal(setup, seats, 3, Progress())
    for _ in range(moves):
        if not live.over:
            live = live.after(setup.action_names[player.action(live.position)], Progress())
            yield live


@pytest.mark.parametrize("game", BUILT_IN)
def test_win_chances_use_no_secret(game):
    *_, live = games_of(game, 12)
    true, actions = live.position, live.position.legal_actions()[:2]
    chances = [win_chances(each, actions, range(20)) for each in (true, true.resampled(5))]
    assert 0 < chances[0].mean() < 1
    assert (chances[0] == chances[1]).all()


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_steps_tell_the_news_and_end_at_the_present(game):
    longest = 0
    for live in games_of(game, 25):
        steps, news = recap(live), Narrator(live.position, live.viewer).log(live.lines_seen)
        assert [line for step in steps for line in step.lines] == news
        assert steps[0].position.digest() == live.undone().position.digest()
        assert not news or steps[-1].position.digest() == live.position.digest()
        longest = max(longest, len(steps))
    assert longest > 2


def test_the_steps_do_not_show_that_a_rival_was_asked_and_declined():
    declines = 0
    for live in games_of("boss_battle", 40):
        passed = live.setup.action_names.index("pass")
        own = live.unseen[0]
        unasked = [m for m in live.past if m is own or live.position.actions[m.actions] != passed]
        declines += any(moment not in unasked for moment in live.unseen)
        steps = [[step.lines for step in recap(g)] for g in (live, replace(live, past=unasked))]
        assert steps[0] == steps[1]
    assert declines
