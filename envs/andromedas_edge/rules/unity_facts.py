"""The numbers that Unity's rules look up. None of them is anyone's secret."""

from meeplegym.envs.andromedas_edge.content import Content, Effect
from meeplegym.envs.andromedas_edge.keywords import Verb
from meeplegym.envs.andromedas_edge.names import TRANSPORTS, Kind
from meeplegym.envs.andromedas_edge.rules.developments import (
    development_sites,
    development_vp,
    is_developable,
    of_type,
    planet_at,
)
from meeplegym.envs.andromedas_edge.rules.raiders import figures_in, is_site, raider_of
from meeplegym.envs.andromedas_edge.rules.ships import has_free_shield
from meeplegym.envs.andromedas_edge.rules.strikes import in_range
from meeplegym.envs.andromedas_edge.rules.tracks import below_top, space_of
from meeplegym.envs.andromedas_edge.state import State
from meeplegym.envs.andromedas_edge.unity_words import Fact
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.records import NONE, Record, i8
from meeplegym.envs.core.seats import Seat
from meeplegym.envs.core.terms import chain


class Candidate(Record):
    """One of Unity's choices. A pack's checks keep its rules from reading a part that it lacks."""

    ship: i8
    """NONE for a type of ship that is to be built or upgraded."""
    hull: i8
    place: i8
    region: i8
    """NONE for a ship that is off the board."""
    track: i8
    figure: i8


def look_up(state: State, content: Content, fact: Effect, candidate: Candidate) -> int:
    seat = Seat(content.unity_seat)
    unity = state.players[seat]
    match fact.verb:
        case Fact.NEXT_COMMAND:
            return (state.command + 1) % len(content.commands) == fact.command
        case Fact.CAN_DEVELOP:
            return development_sites(state, content, seat) != 0
        case Fact.STATION_LEADERS:
            return unity.leaders
        case Fact.SHIPS_OUT:
            return unity.afloat.bit_count()
        case Fact.SHORT_OF_TRANSPORTS:
            return (TRANSPORTS & unity.fleet).bit_count() < content.unity.fewest_transports
        case Fact.LEAD:
            return unity.vp - state.players[content.seat_after(seat)].vp
        case Fact.LAST_TURNS:
            return state.ending
        case Fact.FIGHTING:
            return state.region != NONE and unity.at[state.region] != 0
        case Fact.SHIP:
            return has(fact.ships, candidate.hull)
        case Fact.WEAPONS:
            return unity.hulls[candidate.hull].weapons
        case Fact.FREE_SHIELD:
            return candidate.ship != NONE and has_free_shield(unity, candidate.ship)
        case Fact.RAIDER_WEAPONS:
            return raider_of(state, content, candidate.figure).values.weapons
    if candidate.track != NONE:
        return _of_track(state, content, fact, candidate.track)
    return 0 if candidate.region == NONE else _of_region(state, content, fact, candidate.region)


def _of_track(state: State, content: Content, fact: Effect, track: int) -> int:
    unity = state.players[content.unity_seat]
    match fact.verb:
        case Fact.TRACK:
            return has(fact.tracks, track)
        case Fact.STEPS:
            return unity.tracks[track]
        case Fact.DEVELOPMENTS:
            return of_type(state, content, unity.developments, bit(track))
    if not below_top(unity, content, bit(track)):
        return 0
    ahead = content.tracks[track][unity.tracks[track] + 1]
    if fact.verb == Fact.STEP_VP:
        return ahead.vp - space_of(unity, content, track).vp
    return any(word.verb != Verb.ADVANCE_EVENT for word in chain(content.effects, ahead.effect))


def _of_region(state: State, content: Content, fact: Effect, region: int) -> int:
    seat, space = content.unity_seat, state.regions[region]
    player = state.players[content.seat_after(seat)]
    match fact.verb:
        case Fact.AT:
            return is_site(state, content, region, fact.site)
        case Fact.AT_A:
            return has(fact.regions, space.kind)
        case Fact.MOON:
            return space.moon != NONE
        case Fact.UNDEVELOPED:
            return has(state.kinds[Kind.PLANET] & ~state.developed, region)
        case Fact.WITHIN_MEANS:
            leaders = state.players[seat].leaders + space.leaders[seat]
            free = is_developable(state, content, region)
            return free and planet_at(state, content, region).leaders <= leaders
        case Fact.DEVELOPMENT_VP:
            return development_vp(state, content, region) if space.kind == Kind.PLANET else 0
        case Fact.OWN_LEADERS:
            return space.leaders[seat]
        case Fact.PLAYER_SHIPS:
            return player.at[region].bit_count()
        case Fact.OPPOSING_WEAPONS:
            raiders = figures_in(state, bit(region))
            weapons = sum(raider_of(state, content, f).values.weapons for f in each(raiders))
            return weapons + sum(player.values(ship).weapons for ship in each(player.at[region]))
    return has(state.raided, region) or in_range(state, content, region) != 0
