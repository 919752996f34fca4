"""Valid packs that outgrow what the standard ones need."""

from itertools import pairwise

import pytest

import meeplegym as mg
from meeplegym.envs.core.events import MOST_BETWEEN_DECISIONS, Journal
from meeplegym.envs.core.intrinsics import at
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.endogenesis.game import GAME as ENDOGENESIS
from meeplegym.envs.nemesis.game import GAME as NEMESIS
from meeplegym.envs.nemesis.ship_vocabulary import Trait
from meeplegym.envs.nemesis.tables import WOUNDS
from meeplegym.envs.runtime.log import LISTENER, Log
from meeplegym.envs.runtime.setup import Setup

IDS = Setup(ENDOGENESIS).pack.ids
ROUNDS = 200
STUN_LOCK = {
    "settings.round_limit": ROUNDS,
    **{f"settings.{name}": 0 for name in ("early_chaos", "draw", "draw_discard")},
    **{f"monsters.{monster}.active": "mark" for monster in IDS["monsters"]},
    **{
        f"distortions.{distortion}.{column}": cell
        for distortion in IDS["distortions"]
        for column, cell in {
            "ending": "replaced",
            "copies": 5,
            "turn_start": "target(all_players); " + "gain_energy(1, who=targets); " * 8 + "stun",
        }.items()
    },
}


def played_out(patch):
    """The env at the end of a game, and the most lines that one step added to its log."""
    env, agent = mg.make("endogenesis", players=5, patch=patch), mg.load_agent("random")
    env.reset(seed=0)
    lengths = [0, len(env.position.log.lines())]
    while not any(env.terminations.values()):
        env.step(agent.act(env))
        lengths.append(len(env.position.log.lines()))
    return env, max(after - before for before, after in pairwise(lengths))


def test_the_log_holds_every_round_in_which_nobody_had_a_choice():
    env, longest = played_out(STUN_LOCK)
    assert longest > 30_000 and env.infos["player_0"]["end_reason"] == "round_limit"
    assert sum(line.startswith("Round ") for line in env.log("player_0")) == ROUNDS


def test_a_long_game_without_a_choice_is_not_taken_for_an_endless_loop():
    """Monsters die as they appear, so every turn goes through the whole chaos deck."""
    dying = {"health": 1, "initiative": "lose_health(9, who=you)", "mercy": "", "death_cry": ""}
    patch = STUN_LOCK | {
        f"monsters.{monster}.{column}": cell
        for monster in IDS["monsters"]
        for column, cell in dying.items()
    }
    patch |= {f"events.{event}.effect": "when(1, mark); " * 6 for event in IDS["events"]}
    patch |= {f"events.{event}.copies": 6 for event in IDS["events"]}
    results = mg.simulate("endogenesis", "random", 1, threads=1, players=5, patch=patch)
    assert results.metrics["rounds"].tolist() == [ROUNDS]


@pytest.mark.parametrize("over", [0, 1, 5])
def test_a_log_that_outgrows_the_journal_says_so(over):
    setup = Setup(ENDOGENESIS)
    state, journal = ENDOGENESIS.rules.state(), at(Journal, LISTENER.address)
    state.flow.journal, journal.told = LISTENER.address, MOST_BETWEEN_DECISIONS - 1
    kind = next(kind for kind in ENDOGENESIS.events if kind.text.startswith("Round "))
    for number in range(1 + over):
        state.emit(kind, a=7 + number)
    raw = LISTENER.drain()
    size = len(bytes(journal.events[0]))
    last, *rest = Log(setup, raw=raw[(MOST_BETWEEN_DECISIONS - 1) * size :]).lines()
    assert last.text.startswith("Round 7") and not LISTENER.drain()
    assert [("leaves out" in line.text, line.audience) for line in rest] == [(True, EVERYONE)] * (
        over > 0
    )


def test_a_passive_word_that_is_written_twice_counts_twice_or_is_refused():
    wound = Setup(NEMESIS).pack[WOUNDS][0].id

    def bleeding(script):
        content = Setup(NEMESIS, patch={f"wounds.{wound}.passive": script}).content
        return content.wounds[0].traits.amounts[Trait.BLEED]

    assert bleeding("bleed(3); bleed") == 4
    with pytest.raises(mg.InputError, match="bleed adds up to 5"):
        bleeding("bleed(3); bleed(2)")
