"""The end of the game."""

from collections.abc import Iterator

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.names import (
    MAX_MODULES,
    MAX_SCORE,
    ROWS,
    TRACKS,
    Kind,
    Perk,
    Why,
)
from meeplegym.envs.andromedas_edge.rules.developments import planet_at
from meeplegym.envs.andromedas_edge.rules.queries import value_of
from meeplegym.envs.andromedas_edge.rules.tracks import space_of
from meeplegym.envs.andromedas_edge.state import End, Player, State
from meeplegym.envs.core.bits import bit, each
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import chain

_PLACE = 1000
"""More than any tie-breaker, so that each counts only when those before it are equal."""


def script_score(state: State, content: Content, seat: int, script: int) -> int:
    return sum(
        value_of(state, content, word.amount, seat) for word in chain(content.effects, script)
    )


def neighbour_vp(state: State, content: Content, region: int) -> int:
    """What the special regions beside a development add to its final score."""
    special = state.barred | state.kinds[Kind.VORTEX]
    around = content.neighbours[region]
    vp = sum(content.sites[state.regions[near].tile].vp for near in each(around & special))
    corrupted = around & state.kinds[Kind.STAR] & ~state.barred
    return vp - content.corruption_penalty * corrupted.bit_count()


def track_score(player: Player, content: Content) -> int:
    vp = 0
    for track in range(TRACKS):
        vp += space_of(player, content, track).vp
        if player.enshrined[track] != NONE:
            vp += content.tracks[track][player.enshrined[track]].vp
    return vp


def development_score(state: State, content: Content, player: Player) -> int:
    vp = 0
    for region in each(player.developments):
        level = space_of(player, content, planet_at(state, content, region).track).level
        vp += content.level_vp[level] + neighbour_vp(state, content, region)
    return vp


def _module_score(state: State, content: Content, seat: int) -> int:
    player = state.players[seat]
    if seat == content.unity_seat:
        return sum(content.unity.module_vp[row] * player.row_sizes[row] for row in range(ROWS))
    return sum(
        script_score(state, content, seat, content.modules[module].scoring)
        for module in player.modules.among(content.scorers)
        if player.works(module)
    )


def _public_parts(state: State, content: Content, seat: int) -> Iterator[tuple[int, int]]:
    player = state.players[seat]
    tracks, developments = track_score(player, content), development_score(state, content, player)
    yield Why.PLAY, player.vp
    yield Why.TRACKS, tracks
    yield Why.DEVELOPMENTS, developments
    yield (
        Why.DAMAGE,
        -min(player.vp + tracks + developments, content.damage_penalty * player.broken),
    )
    yield Why.RESOURCES, player.perks[Perk.VAULT] * player.resources
    yield Why.LEADERS, content.leader_vp * player.leaders
    yield Why.MODULES, _module_score(state, content, seat)
    if player.faction != NONE and not state.drafting:
        yield (
            Why.FACTION,
            script_score(state, content, seat, content.factions[player.faction].scoring),
        )


def public_score(state: State, content: Content, seat: int) -> int:
    """A player's final score if the game ended now, without their destiny card."""
    return sum(vp for _, vp in _public_parts(state, content, seat))


def top_vp(state: State, content: Content) -> int:
    return max(state.players[seat].vp for seat in content.each_seat())


def _leads(state: State, seat: int, track: int) -> bool:
    return all(other.tracks[track] <= state.players[seat].tracks[track] for other in state.players)


def score_parts(state: State, content: Content, seat: int) -> Iterator[tuple[int, int]]:
    """The final score by source, each a `Why`."""
    yield from _public_parts(state, content, seat)
    for destiny in state.players[seat].destinies:
        main, second = divmod(destiny, TRACKS)
        vp = content.destiny_vp[0] * _leads(state, seat, main)
        yield Why.DESTINY, vp + content.destiny_vp[1] * _leads(state, seat, second)


def final_score(state: State, content: Content, seat: int) -> int:
    return sum(vp for _, vp in score_parts(state, content, seat))


def _standing(state: State, content: Content, seat: int) -> int:
    """The score, then the ties' order: Unity first, else more modules, then more resources."""
    player = state.players[seat]
    modules = MAX_MODULES + 1 if seat == content.unity_seat else sum(player.row_sizes)
    return (final_score(state, content, seat) * _PLACE + modules) * _PLACE + player.resources


def end_game(state: State, content: Content, reason: End) -> None:
    best = max(_standing(state, content, seat) for seat in content.each_seat())
    winners = 0
    for seat in content.each_seat():
        for source, vp in score_parts(state, content, seat):
            if vp:
                state.emit(events.FINAL_PART, seat, min(MAX_SCORE, vp), source)
        state.emit(events.FINAL_SCORE, seat, min(MAX_SCORE, final_score(state, content, seat)))
        winners |= (_standing(state, content, seat) == best) * bit(seat)
    state.finish(reason, winners)
