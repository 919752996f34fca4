"""A player's modules, cards and other things, as far as a view knows them."""

from collections import Counter
from typing import NamedTuple

from meeplegym.envs.andromedas_edge.goods import describe
from meeplegym.envs.andromedas_edge.names import (
    BARGE,
    BAY,
    BUILT_HULLS,
    HULL_OF,
    ON_MODULE,
    RANK_OF,
    SCRAPYARD,
    SHIPS_OF,
    SUPPLY,
    CardKind,
    Hull,
    Rank,
)
from meeplegym.envs.andromedas_edge.picture.commons import raider_tip
from meeplegym.envs.andromedas_edge.picture.sight import Sight, moon_name, price, short
from meeplegym.envs.andromedas_edge.rules.developments import with_cards
from meeplegym.envs.andromedas_edge.tables import (
    DEVELOPMENTS,
    FACTIONS,
    MOONS,
    TACTICS,
    TOKENS,
    UPGRADES,
)
from meeplegym.envs.andromedas_edge.view import (
    destiny_words,
    raider_name,
    row_in_order,
    values_words,
)
from meeplegym.envs.core.bits import each
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import counted, words
from meeplegym.envs.drawing import palette
from meeplegym.envs.drawing.pieces import Chip, Face
from meeplegym.envs.narration.rows import rules_of

_STORES = {BAY: "bay", SCRAPYARD: "scrapyard", BARGE: "barge", ON_MODULE: "on module"}


class Shown(NamedTuple):
    face: Face
    actions: list[str]
    is_spent: bool = False

    @property
    def chip(self) -> Chip:
        return Chip(self.face.name, self.face.colour, self.face.tip, self.actions)


def modules(sight: Sight, seat: int, row: int) -> list[Shown]:
    state, content, player = sight.state, sight.setup.content, sight.state.players[seat]
    shown = []
    for module in row_in_order(state, content, player, row):
        fitting, face = state.fittings[module], sight.module(module)
        is_damaged, is_spent = player.damaged.has(module), player.activated.has(module)
        notes = ["INFESTED"] if player.infested.has(module) else ["DAMAGED"] * is_damaged
        notes += ["activated"] * is_spent
        notes += (
            [f"left moon {moon_name(sight.pack, fitting.shared)}"] if fitting.shared != NONE else []
        )
        notes += [f"moon {moon_name(sight.pack, fitting.moon)}"] if fitting.moon != NONE else []
        face = face._replace(
            rules=short(face.rules), foot=", ".join(notes), corner="*" * is_damaged
        )
        shown.append(Shown(face, sight.picks_module(module), is_spent))
    return shown


def faction(sight: Sight, card: int) -> Shown:
    row = sight.pack[FACTIONS][card]
    return Shown(Face(row.name, "", rules_of(row, sight.pack), palette.TEAL), [f"faction:{row.id}"])


def _tactic(sight: Sight, card: int, prefix: str = "") -> Shown:
    row = sight.pack[TACTICS][card]
    kind = (
        words(row.timing)
        + f" · {words(row.kind)}" * (row.kind != CardKind.ACTION)
        + " · exotech" * row.exotech
    )
    colour = palette.PURPLE if row.exotech else palette.GREY
    return Shown(
        Face(prefix + row.name, kind, rules_of(row, sight.pack), colour), [f"card:{row.id}"]
    )


def _token(sight: Sight, token: int) -> Shown:
    row = sight.pack[TOKENS][token]
    face = Face(row.name, "token", rules_of(row, sight.pack), palette.TEAL)
    return Shown(face, [f"token:{row.id}"])


def secret_cards(sight: Sight, seat: int) -> list[Shown]:
    player, content = sight.state.players[seat], sight.setup.content
    if not sight.sees(seat):
        return []
    shown = [faction(sight, card) for card in each(player.dealt)]
    hand = Counter(player.hand).items()
    shown += [_tactic(sight, card, f"{copies}x " * (copies > 1)) for card, copies in hand]
    shown += [_token(sight, token) for token in each(player.tokens & content.discovery_tokens)]
    for module in player.reserved:
        shown.append(
            Shown(sight.module(module)._replace(kind="secret"), sight.picks_module(module))
        )
    destinies = (
        Face("Destiny", "", destiny_words(card), palette.TEAL) for card in player.destinies
    )
    return shown + [Shown(face, []) for face in destinies]


def usable_cards(sight: Sight, seat: int) -> list[Shown]:
    """Face-up things that can be spent."""
    state, player = sight.state, sight.state.players[seat]
    shown = [_token(sight, t) for t in each(player.tokens & sight.setup.content.supremacy_tokens)]
    for region in each(with_cards(state, player, False)):
        row = sight.pack[DEVELOPMENTS][state.regions[region].card]
        face = Face(row.name, "development", rules_of(row, sight.pack), palette.GREEN)
        shown.append(Shown(face, [f"development:{row.id}"] * (seat == sight.focus)))
    return shown


def lasting(sight: Sight, seat: int) -> list[Chip]:
    player, pack = sight.state.players[seat], sight.pack
    chips = [_tactic(sight, card, "in play: ").chip._replace(actions=()) for card in player.in_play]
    if player.figure != NONE:
        tip = raider_tip(sight, Rank(RANK_OF[player.figure]))
        chips.append(Chip(raider_name(sight.state, sight.setup, player.figure), palette.RED, tip))
    chips += [Chip(f"marks {player.marks}")] * bool(player.marks)
    stings = Chip(f"Stings {player.stings}", actions=["sting:token"] * (seat == sight.focus))
    chips += [stings] * bool(player.stings)
    fitted = [tile for tile in player.upgrades if tile != NONE]
    lines = [
        f"{pack[UPGRADES][tile].name}{' (set aside)' * (tile not in fitted)}: "
        f"{values_words(sight.setup.content.upgrades[tile].values)}. "
        f"{rules_of(pack[UPGRADES][tile], pack)}"
        for tile in (*fitted, *each(player.set_aside))
    ]
    return [*chips, Chip(f"upgrades {len(fitted)}", tip="\n".join(["Upgrades", *lines]))]


def ships(sight: Sight, seat: int) -> list[Chip]:
    """Those off the map, with a chip for each type in each place."""
    player, chips = sight.state.players[seat], []
    for place, store in _STORES.items():
        for hull, number in Counter(HULL_OF[ship] for ship in each(player.at[place])).items():
            ship = next(ship for ship in each(player.at[place]) if HULL_OF[ship] == hull)
            actions, name = sight.picks_ship(seat, ship), words(Hull(hull))
            actions += [f"launch:{Hull(hull).name.lower()}"] * (
                place == BAY and seat == sight.focus
            )
            held = counted(number, name) if seat == sight.focus else f"{number} {name[0].upper()}"
            text = f"{store}: {held}"
            tip = f"{name.capitalize()}\n{values_words(player.values(ship))}"
            chips.append(Chip(text, palette.BLUE if place == BAY else palette.GREY, tip, actions))
    return chips


def hulls(sight: Sight, seat: int) -> list[Chip]:
    """Each type of ship, as upgraded."""
    player, chips = sight.state.players[seat], []
    for hull in map(Hull, range(BUILT_HULLS)):
        values, cost = player.hulls[hull], sight.setup.content.ships[hull].price
        left = (player.at[SUPPLY] & SHIPS_OF[hull]).bit_count()
        text = f"{hull.name[0]}: range {values.range}, weapons {values.weapons}, "
        text += f"shields {values.shields}" + f"; build {price(cost)}" * bool(left)
        tip = f"{words(hull).capitalize()}\n{values_words(values)}\n"
        tip += f"{left} left to build, for {describe(cost)}."
        chips.append(Chip(text, tip=tip, actions=[f"build:{hull.name.lower()}"]))
    return chips


def moons(sight: Sight, seat: int) -> list[Chip]:
    player, is_own = sight.state.players[seat], seat == sight.focus
    chips = [
        Chip(
            f"moon: {moon_name(sight.pack, m)}",
            palette.OCHRE,
            "",
            [f"moon:{sight.pack[MOONS][m].id}"] * is_own,
        )
        for m in player.moons
    ]
    slotted = (
        moon_name(sight.pack, player.operations_moon) if player.operations_moon != NONE else ""
    )
    operations = Chip(f"operations: {slotted or 'empty'}", actions=["operations"] * is_own)
    return chips + [operations] * bool(slotted or is_own)
