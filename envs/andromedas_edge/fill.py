"""Writes a pack and the options into the content record."""

from meeplegym.envs.andromedas_edge import board, tables
from meeplegym.envs.andromedas_edge.content import CHUNK, CHUNKS, Content
from meeplegym.envs.andromedas_edge.goods import Goods, bundle, unit
from meeplegym.envs.andromedas_edge.keywords import Verb
from meeplegym.envs.andromedas_edge.names import (
    MAX_PLAYERS,
    REGIONS,
    Decision,
    Expansion,
    Kind,
    Power,
    Rank,
)
from meeplegym.envs.andromedas_edge.options import EdgeOptions
from meeplegym.envs.andromedas_edge.rolls import roll_of
from meeplegym.envs.andromedas_edge.unity_rules import rules_for
from meeplegym.envs.andromedas_edge.vocabulary import PRICE_PARAMETERS
from meeplegym.envs.andromedas_edge.yields import fill_yields
from meeplegym.envs.core.bits import bit, set_of
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.store import store, store_rows
from meeplegym.envs.core.packs.vocabulary import Script
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import NO_EFFECT

_REWARDS_FOR_UNITY = (Verb.CARDS, Verb.EXOTECH, Verb.ADVANCE, Verb.RESCUE, Verb.GAIN_MODULE)


def fill(content: Content, pack: Pack, options: EdgeOptions) -> None:
    content.players, content.terminus = options.players, options.terminus
    content.unity_seat = 1 if options.players == 1 else NONE
    content.evolved = options.unity == "evolved"
    content.expansions = set_of(options.expansions)
    store(content, content, pack.settings)
    _cards(content, pack, options)
    _modules(content, pack)
    _factions(content, pack, options)
    _raiders(content, pack, options)
    _map(content, pack)
    for effect in content.effects:
        if effect.verb == Verb.PAY:
            amounts = (getattr(effect, name) for name in PRICE_PARAMETERS)
            effect.price = Goods(sum(unit(kind, amount) for kind, amount in enumerate(amounts)))
    fill_yields(content)
    _owners(content, pack)
    if content.unity_seat != NONE:
        _unity_rules(content, pack, options)


def _unity_rules(content: Content, pack: Pack, options: EdgeOptions) -> None:
    """Stored last, because saved games name the other scripts by their places."""
    for decision in Decision:
        for number, row in rules_for(pack, decision, options.level):
            rule = content.unity_rules[decision].add()
            rule.number = number
            store(content, rule, row)


def _owners(content: Content, pack: Pack) -> None:
    """A script's words are stored together, and its first word last."""
    owners = {space.effect: 0 for track in content.tracks for space in track}
    for table in set(tables.TABLES) - {tables.SPACES, tables.UNITY}:
        for number, row in enumerate(pack[table]):
            for column in (column for column, value in row if isinstance(value, Script)):
                script = getattr(getattr(content, table.name)[number], column)
                owners[script] = content.table_starts[table.number] + number + 1
    owner = 0
    for node in range(len(content.effects) - 1, NO_EFFECT, -1):
        owner = content.owners[node] = owners.get(node, owner)


def _says(script: Script, verb: Verb) -> bool:
    return any(call.verb is verb for call in script.walk())


def _cards(content: Content, pack: Pack, options: EdgeOptions) -> None:
    commandeering, exotech = content.uses(Expansion.COMMANDEERING), content.uses(Expansion.EXOTECH)
    store_rows(content, content.tactics, pack[tables.TACTICS])
    for number, card in enumerate(pack[tables.TACTICS]):
        # Without an exotech deck, the cards that commandeer join the tactics deck.
        used = commandeering if _says(card.effect, Verb.COMMANDEER) else exotech or not card.exotech
        content.tactics[number].exotech = card.exotech and exotech
        content.tactics[number].salvages = _says(card.effect, Verb.SALVAGE_CARDS)
        deck = content.exotech_deck if card.exotech and exotech else content.tactics_deck
        for _ in range(card.copies if used and not card.removed else 0):
            deck.push(number)
    for row in pack[tables.DEVELOPMENTS]:
        data = content.developments.add()
        store(content, data, row)
        used = content.uses(row.expansion) and (
            commandeering or not _says(row.effect, Verb.COMMANDEER)
        )
        data.supply = row.copies if used and not row.removed else 0
        data.original = row.expansion == Expansion.BASE
    store_rows(content, content.events, pack[tables.EVENTS])
    for number, event in enumerate(pack[tables.EVENTS]):
        if event.deck == options.event_deck:
            content.event_deck.push(number)
    store_rows(content, content.tokens, pack[tables.TOKENS])
    tokens = [(n, token) for n, token in enumerate(pack[tables.TOKENS]) if not token.removed]
    content.discovery_tokens = set_of(n for n, token in tokens if not token.supremacy)
    content.supremacy_tokens = set_of(n for n, token in tokens if token.supremacy)
    store_rows(content, content.commands, pack[tables.COMMANDS])
    for space in pack[tables.SPACES]:
        store(content, content.tracks[space.track].add(), space)


def _modules(content: Content, pack: Pack) -> None:
    modules, prices = pack[tables.MODULES], pack[tables.PRICES]
    store_rows(content, content.modules, modules)
    for number, module in enumerate(modules):
        content.modules[number].index = sum(other.row == module.row for other in modules[:number])
        if module.scoring:
            content.scorers.add(number)
        if module.core:
            content.cores[module.row] = number
        elif not module.removed:
            content.module_decks[module.row].push(number)
    for number, price in enumerate(prices):
        slot = sum(other.row == price.row for other in prices[:number])
        content.prices[price.row][slot] = bundle(price.cost)


def _factions(content: Content, pack: Pack, options: EdgeOptions) -> None:
    for ship in pack[tables.SHIP_TYPES]:
        hull = content.ships.add()
        store(content, hull.values, ship)
        hull.price = bundle(ship.cost)
    store_rows(content, content.upgrades, pack[tables.UPGRADES])
    for number, upgrade in enumerate(pack[tables.UPGRADES]):
        store(content, content.upgrades[number].values, upgrade)
        if upgrade.neutral and not upgrade.removed:
            content.neutral_upgrades[upgrade.ship] |= bit(number)
    factions = pack[tables.FACTIONS]
    store_rows(content, content.factions, factions)
    named = [pack.find(tables.FACTIONS, name, "faction") for name in options.factions]
    for seat in range(MAX_PLAYERS):
        content.named_factions[seat] = named[seat] if seat < len(named) else NONE
        if seat < len(named) and not content.allows(tables.FACTIONS, named[seat], seat):
            raise InputError(f"the faction {options.factions[seat]} is removed or forbidden")
    pool = [n for n, row in enumerate(factions) if content.uses(row.expansion) and not row.removed]
    content.faction_pool = set_of(pool) & ~set_of(named)
    tiles = (factions[number].upgrade for number in pool if factions[number].upgrade != NONE)
    content.faction_upgrades = set_of(t for t in tiles if content.includes(tables.UPGRADES, t))


def _raiders(content: Content, pack: Pack, options: EdgeOptions) -> None:
    raiders = pack[tables.RAIDERS]
    store_rows(content, content.raiders, raiders)
    for number, raider in enumerate(raiders):
        data = content.raiders[number]
        store(content, data.values, raider)
        data.roll = roll_of(raider.results)
        data.suits_unity = raider.power == Power.HOP or any(
            raider.reward.calls[0].verb is verb for verb in _REWARDS_FOR_UNITY
        )
        if content.uses(raider.expansion):
            content.raider_pools[raider.rank] |= bit(number)
    named = [pack.find(tables.RAIDERS, name, "raider") for name in options.raiders]
    if content.uses(Expansion.SWAMP_LURKER) and not any(
        raiders[n].power == Power.HOP for n in named
    ):
        named += [n for n, raider in enumerate(raiders) if raider.power == Power.HOP][:1]
    for rank in Rank:
        chosen = [number for number in named if raiders[number].rank == rank]
        if len(chosen) > 1:
            listed = " and ".join(raiders[number].id for number in chosen)
            raise InputError(
                f"{listed} are of class {rank.name}, and a game has one raider of each class"
                + " (swamp_lurker brings the Cosmic Frog)" * content.uses(Expansion.SWAMP_LURKER)
            )
        if chosen:
            content.raider_pools[rank] = bit(chosen[0])


def _map(content: Content, pack: Pack) -> None:
    sites = pack[tables.SITES]
    store_rows(content, content.sites, sites)
    used = [
        n for n, site in enumerate(sites) if site.kind != Kind.BASE or content.uses(site.expansion)
    ]
    for number in set(used) - {sites[n].replaces for n in used}:
        content.site_pools[sites[number].kind] |= bit(number)
    for planet in pack[tables.PLANETS]:
        data = content.planets.add()
        store(content, data, planet)
        data.price = bundle(planet.cost)
    for number, moon in enumerate(pack[tables.MOONS]):
        face = content.moons.add()
        store(content, face, moon)
        face.goods = bundle(moon.gives)
        for supply, copies in enumerate(moon.found):
            for _ in range(copies):
                content.moon_supplies[supply].push(number)
    neighbours = board.neighbours(content.uses(Expansion.COSMIC_DEBRIS))
    for space, touching in enumerate(neighbours):
        content.neighbours[space] = touching
    for chunk in range(CHUNKS):
        table = content.touching[chunk]
        for members in range(1, 1 << CHUNK):
            space = CHUNK * chunk + members.bit_length() - 1
            rest = table[members ^ bit(members.bit_length() - 1)]
            table[members] = rest | (neighbours[space] if space < REGIONS else 0)
