"""What a pack must satisfy beyond the range of each cell, so that rules stay in bounds."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from meeplegym.envs.andromedas_edge import names, tables
from meeplegym.envs.andromedas_edge.keywords import Verb
from meeplegym.envs.andromedas_edge.names import (
    Decision,
    EventDeck,
    Expansion,
    Kind,
    Power,
    Rank,
    Resource,
    Slot,
    Start,
    Track,
)
from meeplegym.envs.andromedas_edge.unity_words import (
    OPTIONAL_DECISIONS,
    SPEAKS_OF,
    SUBJECTS_OF,
    Filter,
    Subject,
)
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.schema import Schema
from meeplegym.envs.core.packs.source import Problem
from meeplegym.envs.core.packs.vocabulary import Call, Script
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import words

_SITES_NEEDED = {
    Kind.NEBULA: 1,
    Kind.QUASAR: 2,
    Kind.VORTEX: 2,
    Kind.STAR: 2,
    Kind.NETHERVOID: 1,
    Kind.SWAMP: 1,
}
_FEWEST_SHRINES, _MOST_BASES = 6, 12


def _scripts(pack: Pack) -> Iterator[Problem]:
    for table in tables.TABLES:
        for row in pack[table]:
            if table in (tables.MODULES, tables.SPACES):
                continue
            for column in ("effect", "reward", "rule"):
                if not getattr(row, column, True):
                    yield row.problem(column, "needs a script")


def _standing_abilities(pack: Pack) -> Iterator[Problem]:
    """All of a row's scripts may be carried out for one player, who must have room (AE-224)."""
    for row in (row for table in tables.TABLES for row in pack[table]):
        gained = 0
        for column, script in row:
            for call in script.calls if isinstance(script, Script) else ():
                gained += call.verb is Verb.ON or call.verb is Verb.ABILITY
                if gained > names.MAX_HOOKS:
                    room = f"a player has room for {names.MAX_HOOKS} `on` and `ability` words"
                    yield row.problem(column, room)
                    return


def _cards(pack: Pack) -> Iterator[Problem]:
    cards = pack[tables.TACTICS]
    if sum(card.copies for card in cards) > names.MAX_TACTICS_DECK:
        yield pack.problem("", f"there is room for {names.MAX_TACTICS_DECK} cards in tactics")
    if sum(card.copies for card in cards if card.exotech) > names.MAX_EXOTECH_DECK:
        yield pack.problem("", f"there is room for {names.MAX_EXOTECH_DECK} exotech cards")
    for deck in EventDeck:
        if not 1 <= sum(e.deck == deck for e in pack[tables.EVENTS]) <= names.MAX_EVENT_DECK:
            yield pack.problem("", f"{deck.name.lower()} needs 1 to {names.MAX_EVENT_DECK} events")
    factions = [f for f in pack[tables.FACTIONS] if not f.removed and f.expansion == Expansion.BASE]
    if len(factions) < names.MAX_PLAYERS:
        yield pack.problem("", f"factions needs {names.MAX_PLAYERS} base factions in play")
    if not pack[tables.COMMANDS]:
        yield pack.problem("", "commands needs at least one row")
    if len(pack[tables.SHIP_TYPES]) != names.BUILT_HULLS:
        yield pack.problem("", f"ships needs exactly {names.BUILT_HULLS} rows")


def _modules(pack: Pack) -> Iterator[Problem]:
    modules = pack[tables.MODULES]
    for row in tuple(Track)[: names.ROWS]:
        name = row.name.lower()
        if sum(m.core for m in modules if m.row == row) != 1:
            yield pack.problem("", f"the {name} row needs exactly one core module")
        if sum(m.row == row for m in modules) > names.MAX_MODULE_DECK:
            yield pack.problem("", f"there is room for {names.MAX_MODULE_DECK} {name} modules")
        if sum(slot.row == row for slot in pack[tables.PRICES]) != names.MARKET_SLOTS:
            yield pack.problem("", f"prices needs {names.MARKET_SLOTS} {name} slots")
    for module in modules:
        if module.row == Track.SUPREMACY:
            yield module.problem("row", "there is no supremacy row")
        if not (module.effect or module.scoring or module.slot == Slot.OUTPUT):
            yield module.problem("effect", "a module needs an effect, a score or an output slot")
        if module.core and (module.removed or module.forbidden):
            yield module.problem("core", "a core module cannot be removed or forbidden")
        if module.core and (module.slot or module.damaged or module.scoring):
            yield module.problem("core", "a core module has no slot, damage or score")


def _map(pack: Pack) -> Iterator[Problem]:
    sites = pack[tables.SITES]
    counts = Counter(site.kind for site in sites)
    for kind, needed in _SITES_NEEDED.items():
        if counts[kind] != needed:
            yield pack.problem("", f"sites needs exactly {needed} of kind {kind.name.lower()}")
    if counts[Kind.SHRINE] < _FEWEST_SHRINES:
        yield pack.problem("", f"sites needs at least {_FEWEST_SHRINES} Shrines")
    if not 1 <= counts[Kind.BASE] <= _MOST_BASES:
        yield pack.problem("", f"sites needs 1 to {_MOST_BASES} Alliance Bases")
    for site in sites:
        if site.kind in (Kind.EMPTY, Kind.PLANET):
            yield site.problem("kind", "planets have their own table, and a site is never empty")
        if not site.action and site.kind != Kind.QUASAR:
            yield site.problem("action", "needs a script")
        if site.replaces != NONE and not site.kind == sites[site.replaces].kind == Kind.BASE:
            yield site.problem("replaces", "only an Alliance Base can replace another")
    for planet in pack[tables.PLANETS]:
        if planet.resource == Resource.ANY:
            yield planet.problem("resource", "name one resource")
    for track in Track:
        if not 1 <= sum(s.track == track for s in pack[tables.SPACES]) <= names.MAX_TRACK:
            yield pack.problem("", f"{track.name.lower()} needs 1 to {names.MAX_TRACK} spaces")


def _moons(pack: Pack) -> Iterator[Problem]:
    moons = pack[tables.MOONS]
    for moon in moons:
        if Resource.ANY in moon.gives:
            yield moon.problem("gives", "name each resource")
        if moon.choice and not 1 < len(set(moon.gives)) == len(moon.gives):
            yield moon.problem("choice", "a choice needs two or three different resources")
        if not (moon.gives or moon.repairs or moon.vp):
            yield moon.problem("gives", "a moon must give something")
    for supply in range(names.NEBULA_MOONS + 1):
        if sum(moon.found[supply] for moon in moons) > names.MAX_MOON_SUPPLY:
            yield pack.problem("", f"there is room for {names.MAX_MOON_SUPPLY} moons of a type")


def _raiders(pack: Pack) -> Iterator[Problem]:
    raiders = pack[tables.RAIDERS]
    for rank in Rank:
        if not any(r.rank == rank and r.expansion == Expansion.BASE for r in raiders):
            yield pack.problem("", f"raiders needs a base raider of class {rank.name}")
    for raider in raiders:
        carries = raider.power in (Power.HIVE, Power.HOP)
        if (raider.start == Start.BASE) != (raider.base != NONE):
            yield raider.problem("base", "name a base exactly when the start is base")
        if (raider.power == Power.PREDICTABLE) != bool(raider.results):
            yield raider.problem("results", "list results exactly when the power is predictable")
        if carries and (raider.rank == Rank.S or not raider.amount):
            yield raider.problem("power", "a carrier needs an amount and cannot be of class S")


def _unity(pack: Pack) -> Iterator[Problem]:
    for row in pack[tables.UNITY]:
        decision, subjects = words(row.decision), SUBJECTS_OF[row.decision]
        # Before any choice is considered, there is at most the ship that is being launched.
        known = {Subject.SHIP} if row.decision == Decision.DESTINATION else set()
        for call in row.rule.walk():
            name = call.word.name
            if call.verb is Filter.NEVER and row.decision not in OPTIONAL_DECISIONS:
                yield row.problem("rule", f"a {decision} must be picked, so use avoid, not never")
            if name in SPEAKS_OF and SPEAKS_OF[name] not in subjects:
                cause = f"{name} is about a {words(SPEAKS_OF[name])}, and {decision} picks none"
                yield row.problem("rule", cause)
            if call.verb is Filter.WHEN:
                tested = Script([Call(call.word, {"condition": call["condition"]})])
                for fact in (inner.word.name for inner in tested.walk()):
                    if fact in SPEAKS_OF and SPEAKS_OF[fact] not in known:
                        cause = f"when is tested once, not for each choice: put {fact} in a prefer"
                        yield row.problem("rule", cause)


def check_pack(pack: Pack) -> Iterator[Problem]:
    for part in (_scripts, _standing_abilities, _cards, _modules, _map, _moons, _raiders, _unity):
        yield from part(pack)


SCHEMA = Schema(
    tables.EdgeSettings, tables.TABLES, Path(__file__).parent / "packs" / "standard", check_pack
)
