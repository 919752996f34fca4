"""Each check passes the duel game, and fails a copy of it with one thing broken."""

import dataclasses
import itertools
import statistics
from contextlib import contextmanager

import pytest

import meeplegym as mg
from meeplegym.benchmarks.conformance import checks, coverage, leaks, recollection, suite, twins
from meeplegym.benchmarks.conformance.suite import CHECKS
from meeplegym.envs.core.actions import ActionKind, option
from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.events import Events
from meeplegym.envs.core.steps import Steps
from meeplegym.envs.runtime.setup import Setup

from conformance import playthrough
from support import duel
from support.duel import Act, End, Op
from support.games import registered

FAILURES = (AssertionError, mg.EngineFault, mg.InputError)
_calls = itertools.count()


@contextmanager
def duel_with(engine="fast", rules=None, doers=None, offerers=None, takers=None, **fields):
    steps = Steps()
    steps.doers = duel.steps.doers | (doers or {})
    steps.offerers = duel.steps.offerers | (offerers or {})
    steps.takers = duel.steps.takers | (takers or {})
    steps.silent = duel.steps.silent
    changed = dataclasses.replace(duel.GAME.rules, steps=steps, **(rules or {}))
    game = dataclasses.replace(duel.GAME, rules=changed, **fields)
    with registered(game):
        yield Setup(game, engine=engine)


def set_up_from_outside(state, content):
    duel.set_up(state, content)
    state.players[0].health += next(_calls) % 7


def end_turn_past_64_bits(state, content, frame):
    duel.end_turn(state, content, frame)
    if state.flow.streams[0].position * 4 // 4 != state.flow.streams[0].position:
        state.players[0].health = 1


def end_turn_losing_a_card(state, content, frame):
    duel.end_turn(state, content, frame)
    if state.turn == 5 and state.deck:
        state.deck.drop()


def end_turn_without_limit(state, content, frame):
    state.turn = 0
    duel.end_turn(state, content, frame)


def offer_any_card(state, content, frame):
    duel.offer_cards(state, content, frame)
    state.offer(Act.CARD, 0)


def offer_with_a_side_effect(state, content, frame):
    duel.offer_cards(state, content, frame)
    state.players[frame.seat].health ^= 1


def offer_banned_cards(state, content, frame):
    state.offer(Act.PASS)
    for card in state.players[frame.seat].hand:
        state.offer(Act.CARD, card)


def offer_no_reactions(state, content, frame):
    state.offer(Act.PASS)


def play_and_announce_passes(state, content, frame, act, card):
    duel.play(state, content, frame, act, card)
    state.emit(duel.HEALTH_IS, frame.seat, state.players[frame.seat].health)


def observe_both_hands(state, content, seat, view):
    duel.observe(state, content, seat, view)
    for card in state.players[1 - seat].hand:
        view.add(duel.HAND, 1, card)


def observe_who_is_asked(state, content, seat, view):
    duel.observe(state, content, seat, view)
    view.put(duel.TURN, state.flow.seat)


def observe_no_turn(state, content, seat, view):
    duel.observe(state, content, seat, view)
    view.put(duel.TURN, 0)


def resample_from_the_true_order(state, content, seat, luck):
    state.deck.shuffle(luck)


def resample_the_deck_only(state, content, seat, luck):
    state.deck.reshuffle(luck)


def resample_nothing(state, content, seat, luck):
    pass


def peek_at_the_deck(state, content, style, noise):
    if state.deck and state.deck.top % 2:
        return option(Act.PASS)
    return state.flow.options.top


def end_turn_in_a_draw(state, content, frame):
    state.finish(End.TURN_LIMIT, 0)


def play_unannounced(state, content, frame, act, card):
    if act == Act.CARD:
        state.players[frame.seat].hand.remove(card)
        state.discards.insert_sorted(card)


def observe_nothing(state, content, seat, view):
    pass


def render_discards(state, setup, seat):
    return f"Discards: {list(state.discards)}"


TELLING = Events(duel.events)
TELL = TELLING.add("{seat} holds {0}.", Axis("size", range(9), words=["some cards"] * 9))


def draw_with_a_tell(state, content, frame):
    state.emit(TELL, frame.seat, len(state.players[frame.seat].hand))
    duel.draw(state, content, frame)


BREAKS = {
    "a deal that is not the seed's": (
        checks.passes_library_tests,
        {"engine": "interpreted", "rules": {"set_up": set_up_from_outside}},
    ),
    "a product past 64 bits": (
        checks.interprets_as_it_compiles,
        {"doers": {Op.END_TURN: end_turn_past_64_bits}},
    ),
    "a lost card": (checks.keeps_its_invariants, {"doers": {Op.END_TURN: end_turn_losing_a_card}}),
    "no turn limit": (
        lambda setup, effort: checks.ends_among_stallers(setup, effort, most_decisions=500),
        {"doers": {Op.END_TURN: end_turn_without_limit}},
    ),
    "a card offered but not held": (
        checks.takes_legal_actions_only,
        {"offerers": {Op.TURN: offer_any_card}},
    ),
    "a deal that differs between faces": (
        checks.plays_alike_through_every_face,
        {"engine": "interpreted", "rules": {"set_up": set_up_from_outside}},
    ),
    "an offer that changes the state": (
        checks.copies_continue_alike,
        {"offerers": {Op.TURN: offer_with_a_side_effect}},
    ),
    "a hand shown to the other seat": (
        leaks.hides_what_it_resamples,
        {"rules": {"observe": observe_both_hands}},
    ),
    "a hand rendered to the other seat": (
        leaks.hides_what_it_resamples,
        {"render": lambda state, setup, seat: duel.render(state, setup, -1)},
    ),
    "a heuristic that peeks": (leaks.hides_what_it_resamples, {"heuristic": peek_at_the_deck}),
    "a resampler that follows the truth": (
        leaks.hides_what_it_resamples,
        {"rules": {"resample": resample_from_the_true_order}},
    ),
    "a secret that is never resampled": (
        lambda setup, effort: leaks.varies_each_secret([setup], ["deck", "players.*.hand"]),
        {"rules": {"resample": resample_the_deck_only}},
    ),
    "a hand that is not resampled": (
        twins.resamples_every_secret,
        {"rules": {"resample": resample_the_deck_only}},
    ),
    "a shown hand and no resampling": (
        twins.resamples_every_secret,
        {"rules": {"observe": observe_both_hands, "resample": resample_nothing}},
    ),
    "a fault in every game": (
        lambda setup, effort: checks.plays_whole_games(setup),
        {"doers": {Op.END_TURN: end_turn_losing_a_card}},
    ),
    "a pass that is logged": (
        leaks.passes_in_silence,
        {"takers": {Op.REACT: play_and_announce_passes}},
    ),
    "a view of who is asked": (
        leaks.passes_in_silence,
        {"rules": {"observe": observe_who_is_asked}},
    ),
    "a fact that is in the table's text alone": (
        recollection.observes_all_that_it_is_told,
        {
            "takers": {Op.TURN: play_unannounced},
            "render": render_discards,
            "rules": {"observe": observe_nothing},
        },
    ),
    "an event that says more than its words": (
        recollection.hears_only_words,
        {"doers": {Op.DRAW: draw_with_a_tell}, "events": TELLING},
    ),
    "a card that is never used": (
        lambda setup, effort: coverage.uses_every_card([setup], {}, games=50),
        {"offerers": {Op.REACT: offer_no_reactions}},
    ),
    "a ban that is ignored": (
        lambda setup, effort: coverage.honours_bans(setup),
        {"offerers": {Op.TURN: offer_banned_cards}},
    ),
    "an action that is never legal": (
        lambda setup, effort: coverage.uses_every_action_and_feature([setup], {}, {}, steps=60),
        {"actions": [ActionKind(Act.PASS, "", Axis("how", "ab")), duel.GAME.actions[1]]},
    ),
    "a feature that never varies": (
        lambda setup, effort: coverage.uses_every_action_and_feature([setup], {}, {}, steps=60),
        {"rules": {"observe": observe_no_turn}},
    ),
}


@pytest.mark.parametrize("name", BREAKS)
def test_a_check_tells_the_sound_game_from_the_broken(name, duel):
    check, breakage = BREAKS[name]
    check(mg.make(duel).setup, 2)
    with duel_with(**breakage) as setup, pytest.raises(FAILURES) as failure:
        check(setup, 2)
    assert "CompileError" not in str(failure.value)


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_the_duel_conforms_against_its_automa(check, duel):
    check(mg.make(duel, automated="player_1").setup, 1)


def test_spaces_that_follow_an_option_are_noticed():
    labels = iter("ab")
    actions = [ActionKind(Act.PASS, "", Axis("how", lambda pack: [next(labels)]))]
    with duel_with(actions=actions) as setup, pytest.raises(mg.EngineFault, match="actions"):
        checks.has_spaces_of_the_pack_alone(setup, 1)


def set_up_with_a_dict(state, content):
    state.turn = {0: 1}[state.turn]


def test_a_rule_that_does_not_compile_is_reported_at_its_own_line_alone():
    with duel_with(rules={"set_up": set_up_with_a_dict}) as setup:
        (failure,) = mg.check(setup.game).failures
    assert "in set_up_with_a_dict: " in failure.cause
    assert failure.cause.endswith("is not in the compiled subset of Python")


def prompt_from_nothing(state, setup):
    return statistics.mean([])


def test_an_error_inside_the_standard_library_is_reported_at_the_games_line():
    with duel_with(prompt=prompt_from_nothing) as setup:
        verdict = suite._verdict(checks.keeps_its_invariants, None, setup, 1)
    assert verdict.cause.endswith("in prompt_from_nothing)")


def test_a_changed_rule_changes_the_playthrough(duel, tmp_path, monkeypatch):
    monkeypatch.delenv("MEEPLEGYM_UPDATE_PLAYTHROUGHS", raising=False)
    path, sound = tmp_path / "game.txt", mg.make(duel).setup
    path.write_text(playthrough.as_text(sound, "heuristic"))
    playthrough.matches_stored(sound, "heuristic", path)
    with duel_with(doers={Op.END_TURN: end_turn_in_a_draw}) as setup, pytest.raises(AssertionError):
        playthrough.matches_stored(setup, "heuristic", path)
