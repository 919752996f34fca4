"""Freeze: the Ice Pirates keep others out of the active region."""

from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.names import RANK_OF, Power
from meeplegym.envs.andromedas_edge.state import State
from meeplegym.envs.core.bits import bit, has
from meeplegym.envs.core.seats import Seat


def frozen_by_player(state: State, content: Content, side: Seat) -> bool:
    """Whether commandeered Ice Pirates in the active region keep a side out."""
    return any(
        other != side and state.players[other].commands(Power.FREEZE, state.region)
        for other in content.each_seat()
    )


def is_frozen(state: State, content: Content, seat: Seat) -> bool:
    if has(state.powers, Power.FREEZE):
        for number, figure in enumerate(state.figures):
            card = state.raiders[RANK_OF[number]].card
            if figure.place == state.region and content.raiders[card].power == Power.FREEZE:
                return True
    return frozen_by_player(state, content, seat)


def iced_over(state: State, content: Content, seat: Seat) -> int:
    """The active region as a set, while no card may bring a player's ship into its battle."""
    battle = state.battle
    escalating = battle.on and not battle.swamp_ships and not battle.fighters
    return bit(state.region) if escalating and is_frozen(state, content, seat) else 0
