"""The game's words for people: names, moves, cards and the ending."""

from typing import Any

from meeplegym.envs.boss_battle.automa_sheet import procedures
from meeplegym.envs.boss_battle.board import BOSS, HEROES, Side
from meeplegym.envs.boss_battle.glossary import terms
from meeplegym.envs.boss_battle.moves import FROM_HAND, SPECIALS, move_words
from meeplegym.envs.boss_battle.state import End, State
from meeplegym.envs.boss_battle.tables import CARDS, CHARACTERS
from meeplegym.envs.boss_battle.view import card_facts, character_name
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.schema import Table
from meeplegym.envs.core.packs.vocabulary import Script
from meeplegym.envs.core.presentation import CardWords, Clause, Objective, Presentation, Standing
from meeplegym.envs.core.wording import counted, words
from meeplegym.envs.runtime.setup import Setup

_WHY = {
    End.BOSS_DEFEATED: "The boss had no health left at the end of round {round}.",
    End.HEROES_WEAKENED: "Every hero was weakened at the end of round {round}.",
    End.BOTH_FELL: "The boss and all the heroes fell in round {round}.",
    End.OUT_OF_TIME: "The boss still had {health} health when its marker reached the end of the "
    "round track, in round {round}.",
}


def _card(setup: Setup, table: Table[Any], row: Any) -> CardWords:
    pack = setup.pack
    if table is CARDS:
        rules = "\n".join(in_words(Script([ability]), pack) for ability in row.text.calls)
        return CardWords([pack[CHARACTERS][row.character].name, *card_facts(pack, row)], rules)
    if table is CHARACTERS:
        draws = f"power {row.power}" if row.side == Side.BOSS else f"hand limit {row.hand_limit}"
        healing = f"Heals {row.heal_2} on reaching level 2, and {row.heal_3} on reaching level 3."
        return CardWords([words(row.side), f"{row.health} health", draws], healing)
    return CardWords()


def _why(state: State, setup: Setup) -> str:
    reason = End(state.flow.end_reason)
    hurried = counted(sum(player.times_weakened for player in state.players), "time")
    is_early = reason == End.OUT_OF_TIME and state.round < setup.content.rounds
    early = f" That was early, because a hero was weakened {hurried}." * is_early
    return _WHY[reason].format(round=state.round, health=state.boss.health) + early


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
    move=move_words,
    groups=(FROM_HAND, SPECIALS),
    terms=terms,
    card=_card,
    why=_why,
    standing=_standing,
    automata=procedures,
)
