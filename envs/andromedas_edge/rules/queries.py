"""The numbers that scripts look up."""

from meeplegym.envs.andromedas_edge.content import Content, Effect
from meeplegym.envs.andromedas_edge.events import COMMON
from meeplegym.envs.andromedas_edge.keywords import Query, Verb
from meeplegym.envs.andromedas_edge.names import SCRAPYARD
from meeplegym.envs.andromedas_edge.rules.developments import of_type
from meeplegym.envs.andromedas_edge.rules.moons import moons_owned
from meeplegym.envs.andromedas_edge.rules.raiders import figures_in, is_site
from meeplegym.envs.andromedas_edge.state import State
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import evaluate


def opposing_ships(state: State, content: Content, seat: int, region: int) -> int:
    ships = sum(state.players[other].at[region].bit_count() for other in content.each_seat())
    ships -= state.players[seat].at[region].bit_count()
    return ships + figures_in(state, bit(region)).bit_count()


def ask(state: State, content: Content, query: Effect, seat: int, region: int) -> int:
    player = state.players[seat]
    match query.verb:
        case Query.DEVELOPMENTS:
            return of_type(state, content, player.developments, query.tracks)
        case Query.MODULES:
            return sum(player.row_sizes[row] for row in each(query.tracks))
        case Query.HAND:
            return len(player.hand)
        case Query.LEADERS_SPENT:
            return player.leaders_spent
        case Query.MOONS:
            return moons_owned(state, player)
        case Query.UPGRADES:
            return sum(tile != NONE for tile in player.upgrades)
        case Query.DAMAGED_MODULES:
            return player.broken
        case Query.SCRAPPED_SHIPS:
            return player.at[SCRAPYARD].bit_count()
        case Query.MARKS:
            return player.marks
        case Query.HABS:
            return player.habs.bit_count()
        case Query.DEVELOPED_HABS:
            return (player.habs & player.developments).bit_count()
        case Query.OWN_TURN:
            return state.acts_freely(seat)
        case Query.ROLLED | Query.COUNTERS:
            return COMMON.answer(state, query, seat)
        case Query.IN_EVENT:
            return state.in_event
    if region == NONE:
        return 0
    match query.verb:
        case Query.SHIPS_HERE:
            return player.at[region].bit_count()
        case Query.OPPOSING_SHIPS:
            return opposing_ships(state, content, seat, region)
        case Query.AT:
            return is_site(state, content, region, query.site)
    return has(query.regions, state.regions[region].kind)


def value_of(state: State, content: Content, amount: int, seat: int, region: int = NONE) -> int:
    return evaluate(amount, ask, state, content, seat, region)


def branch_of(state: State, content: Content, effect: Effect, seat: int, region: int) -> int:
    """The script that a `when` or one of the `COMMON` words would run now, if luck holds."""
    if effect.verb == Verb.WHEN:
        holds = value_of(state, content, effect.condition, seat, region)
        return effect.then if holds else effect.otherwise
    return COMMON.branch(state, effect, seat, value_of(state, content, effect.amount, seat, region))
