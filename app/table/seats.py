"""Who sits where: people, and agents in the other seats."""

from collections.abc import Mapping, Sequence

from meeplegym.agents.specs import find_seats, seat_players
from meeplegym.envs.core.errors import InputError, UnknownName
from meeplegym.envs.runtime.players import AnyPlayer
from meeplegym.envs.runtime.setup import Setup
from meeplegym.table.opponents import HUMAN, usual_agent


def rivals(setup: Setup, seats: Mapping[str, str]) -> bool:
    """Whether people who play against each other share the screen."""
    people = {seat for seat, spec in seats.items() if spec == HUMAN}
    return len(people) > 1 and not any(people <= set(team) for team in setup.teams.values())


def arrange(
    setup: Setup,
    humans: Sequence[str] = (),
    agents: Sequence[str] = (),
    before: Mapping[str, str] | None = None,
) -> dict[str, str]:
    """Who plays each seat. What is not given stays as it was before, or is the usual choice.

    People usually take the first team, or the first seat if all are on one team.
    """
    earlier = {seat: before[seat] for seat in setup.agents if before and seat in before}
    if humans:
        own = find_seats(setup, humans)
    elif HUMAN in earlier.values():
        own = tuple(seat for seat, spec in earlier.items() if spec == HUMAN)
    else:
        own = next(iter(setup.teams.values())) if len(setup.teams) > 1 else setup.agents[:1]
    others = [seat for seat in setup.agents if seat not in own]
    if len(agents) not in (0, 1, len(others)):
        named = ", ".join(others) or "no seats"
        raise InputError(f"expected one agent, or one each for {named}; found {len(agents)}")
    seats = dict.fromkeys(setup.agents, HUMAN)
    for index, seat in enumerate(others):
        if agents:
            seats[seat] = agents[index % len(agents)]
        else:
            spec = earlier.get(seat, HUMAN)
            seats[seat] = usual_agent(setup, seat) if spec == HUMAN else spec
    return seats


def load_players(setup: Setup, seats: Mapping[str, str], seed: int) -> dict[int, AnyPlayer]:
    for seat in seats:
        if seat not in setup.agents:
            raise UnknownName("seat", seat, setup.agents)
    if missing := [seat for seat in setup.agents if seat not in seats]:
        raise InputError(f"nobody plays {', '.join(missing)}")
    others = [seat for seat in setup.agents if seats[seat] != HUMAN]
    return seat_players(setup, [seats[seat] for seat in others], others, seed)
