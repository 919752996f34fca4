"""The game's words for people: names, moves, cards and the ending."""

from typing import Any

from meeplegym.envs.boss_battle.actions import Act
from meeplegym.envs.boss_battle.board import BOSS, HEROES
from meeplegym.envs.boss_battle.rules.costs import cost_of
from meeplegym.envs.boss_battle.state import End, Op, State
from meeplegym.envs.boss_battle.tables import CARDS, CHARACTERS
from meeplegym.envs.boss_battle.view import card_facts, character_name
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.schema import Table
from meeplegym.envs.core.presentation import (
    CardWords,
    Clause,
    MoveWords,
    Objective,
    Presentation,
    Standing,
)
from meeplegym.envs.core.wording import counted, joined
from meeplegym.envs.runtime.setup import Setup

_FROM_HAND, _SPECIALS = "Play from your hand", "Use a special"
_WHY = {
    End.BOSS_DEFEATED: "The boss had no health left at the end of round {round}.",
    End.HEROES_WEAKENED: "Every hero was weakened at the end of round {round}.",
    End.BOTH_FELL: "The boss and all the heroes fell in round {round}.",
    End.OUT_OF_TIME: "The boss's marker reached the end of the round track in round {round}.",
}


def _move(state: State, setup: Setup, act: int, item: int) -> MoveWords:
    frame = state.frames.top
    if act != Act.CARD or frame.op not in (Op.TURN, Op.REACT):
        return MoveWords(last=act in (Act.PASS, Act.REST), for_good=act in (Act.CARD, Act.GIVE_UP))
    row = setup.pack[CARDS][item]
    discards, bumps = cost_of(state, setup.content, frame.seat, item)
    cost = [counted(n, unit) for n, unit in ((discards, "discard"), (bumps, "bump")) if n]
    return MoveWords(
        cost=joined(cost + [f"{row.cost_health} health"] * bool(row.cost_health)),
        effect=in_words(row.text, setup.pack),
        group=_FROM_HAND if row.in_deck else _SPECIALS,
        for_good=not row.in_deck,
    )


def _card(setup: Setup, table: Table[Any], row: Any) -> CardWords | None:
    if table is not CARDS:
        return None
    tags = [setup.pack.rows["tags"][tag].name for tag in row.tags]
    owner = setup.pack[CHARACTERS][row.character].name
    return CardWords([owner, card_facts(row), *tags], in_words(row.text, setup.pack))


def _why(state: State, setup: Setup) -> str:
    return _WHY[End(state.flow.end_reason)].format(round=state.round)


def _standing(state: State, setup: Setup, seat: int) -> Standing:
    player = state.players[seat]
    boss_fell = state.boss.health <= 0
    heroes_fell = all(state.players[hero].weakened for hero in range(HEROES))
    if seat == BOSS:
        stands = Clause("The boss still stands", not boss_fell)
        out_of_time = Clause("Time runs out", state.flow.end_reason == End.OUT_OF_TIME)
        ways = [[stands, Clause("Every hero is weakened", heroes_fell)], [stands, out_of_time]]
    else:
        ways = [[Clause("The boss falls", boss_fell), Clause("A hero stands", not heroes_fell)]]
    health = f"Ended with {player.health} of {player.max_health} health"
    weakened = ", weakened" * (player.weakened and seat != BOSS)
    return Standing(
        fate=f"{health}{weakened}, and dealt {player.damage_dealt} damage.",
        objectives=[Objective("Outlast the heroes" if seat == BOSS else "Defeat the boss", ways)],
    )


PRESENTATION = Presentation(
    player=character_name,
    move=_move,
    groups=(_FROM_HAND, _SPECIALS),
    card=_card,
    why=_why,
    standing=_standing,
)
