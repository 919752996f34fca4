"""A bare table for scenarios: a fixed map, factions with no powers, and nothing in hand.

nebula_1  nebula_2  nebula_3  nebula_4  nebula_5  nebula_6
   a1 science  a2 Trade Hub  a3 industry  a4 Monolith  a5 Shipyard
b1    b2 Development Office  b3 Maximus  b4 Odessa  b5 commerce    b6
   c1 supremacy  c2 (left)  c3 (centre)  c5 (right)  c6
"""

import re

from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.board import LABELS
from meeplegym.envs.andromedas_edge.names import (
    BARGE,
    BAY,
    COMMANDEERED,
    FIGHTER,
    FIGURE_OF,
    FIGURES,
    HEAVY_CRUISER,
    RAIDER_SIDE,
    RANK_OF,
    REGIONS,
    SCIENCE_VESSEL,
    SCRAPYARD,
    SUPPLY,
    TRANSPORTS,
    Expansion,
    Hull,
    Kind,
    Resource,
    Track,
)
from meeplegym.envs.andromedas_edge.rolls import roll_of
from meeplegym.envs.andromedas_edge.rules.event_cards import lay_tile, reveal_event
from meeplegym.envs.andromedas_edge.rules.hands import hold, let_go
from meeplegym.envs.andromedas_edge.rules.launch import launch_targets, ship_to_launch
from meeplegym.envs.andromedas_edge.rules.leaders import add_leaders
from meeplegym.envs.andromedas_edge.rules.market import right_of
from meeplegym.envs.andromedas_edge.rules.movement import put_ship
from meeplegym.envs.andromedas_edge.rules.raiders import call_raider, commandeer, move_figure
from meeplegym.envs.andromedas_edge.rules.scoring import final_score
from meeplegym.envs.andromedas_edge.rules.station import start_return
from meeplegym.envs.andromedas_edge.state import Frame, Luck, Op
from meeplegym.envs.andromedas_edge.tables import (
    EVENTS,
    FACTIONS,
    MODULES,
    MOONS,
    PLANETS,
    RAIDERS,
    SITES,
    TACTICS,
    UPGRADES,
)
from meeplegym.envs.andromedas_edge.vocabulary import EFFECTS
from meeplegym.envs.core.bits import bit, each
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.intrinsics import lowest_bit, zero
from meeplegym.envs.core.packs.parser import parse_script
from meeplegym.envs.core.packs.store import store_script
from meeplegym.envs.core.records import NONE
from meeplegym.envs.kit import Scenario

GAME = "andromedas_edge"
ME, FOE = 0, 1
_PLANETS = {"a1": "science", "a3": "industry", "b5": "commerce", "c1": "supremacy"}
_BASES = {
    "a2": "trade_hub",
    "a4": "monolith",
    "a5": "shipyard",
    "b2": "development_office",
    "b3": "maximus_field",
    "b4": "odessa_field",
}
_PLAIN = [
    {"id": f"plain_{n}", "name": "Plain", "start": "vp(0)", "ability": "vp(0)"} for n in range(5)
]
_PLACES = {"bay": BAY, "scrapyard": SCRAPYARD, "barge": BARGE}
_SHIPS = {
    "fighter": FIGHTER,
    "science_vessel": SCIENCE_VESSEL,
    "heavy_cruiser": HEAVY_CRUISER,
    "raider": COMMANDEERED,
}
_OPTIONAL = (Op.FREE_ACTIONS, Op.REACT, Op.ESCALATE, Op.BUY_DICE, Op.AFTER_ROLL, Op.OPERATIONS)


def place(name):
    return _PLACES[name] if name in _PLACES else LABELS.index(name)


def labels(regions):
    return {LABELS[region] for region in each(regions)}


def dealt(seed=0, **options):
    """A game as it is set up, with each player keeping the first faction offered."""
    return Scenario(GAME, seed, **options).play_while(lambda game: game.state.drafting)


class Table(Scenario):
    usual_seat, usual_content = ME, "standard-1"

    def __init__(self, players=2, genesis="none", seed=0, **options):
        factions = [f"plain_{n}" for n in range(players)]
        super().__init__(
            GAME,
            seed,
            {"factions": _PLAIN},
            players=players,
            genesis=genesis,
            factions=factions,
            **options,
        )
        state, content = self.state, self.content
        self.me, self.foe = state.players[ME], state.players[FOE]
        state.first = state.active = ME
        for figure in range(FIGURES):
            if state.figures[figure].place != NONE:
                move_figure(state, content, figure, NONE)
        for seat in range(content.seats):
            player = state.players[seat]
            player.vp, player.leaders, player.leader_regions = 10, 0, 0
            zero(player.tracks)
            for card in list(player.hand):
                let_go(state, content, seat, card)
        for region in state.regions:
            zero(region.leaders)
        for region in each(state.kinds[Kind.PLANET] | state.kinds[Kind.BASE]):
            state.regions[region].kind, state.regions[region].moon = Kind.EMPTY, NONE
            state.open &= ~bit(region)
            state.kinds[Kind.EMPTY] |= bit(region)
        state.kinds[Kind.PLANET] = state.kinds[Kind.BASE] = 0
        for label, kind in _PLANETS.items():
            lay_tile(state, place(label), Kind.PLANET, self.row(PLANETS, f"{kind}_planet_1"))
        for label, base in _BASES.items():
            hub = base == "shipyard" and content.uses(Expansion.INNOVATION_HUB)
            lay_tile(
                state, place(label), Kind.BASE, self.row(SITES, "innovation_hub" if hub else base)
            )
        for region in state.regions:
            region.covered = 0

    # Arranging

    def give(self, seat=ME, **amounts):
        for name, amount in amounts.items():
            self.state.players[seat].stock[Resource[name.upper()]] = amount

    def hand(self, *cards, seat=ME):
        for card in cards:
            hold(self.state, self.content, seat, self.row(TACTICS, card))

    def ship(self, hull, where, seat=ME):
        player = self.state.players[seat]
        spare = (player.at[BAY] if where != "bay" else 0) & TRANSPORTS or player.at[SUPPLY]
        ship = _SHIPS.get(hull, lowest_bit(spare))
        put_ship(player, ship, place(where))
        return ship

    def raider(self, card, where):
        row = self.row(RAIDERS, card)
        rank = self.content.raiders[row].rank
        self.state.raiders[rank].card = row
        figure = next(
            f for f in range(FIGURES) if RANK_OF[f] == rank and self.state.figures[f].place == NONE
        )
        move_figure(self.state, self.content, figure, place(where))
        return figure

    def call(self, card):
        row = self.row(RAIDERS, card)
        rank = self.content.raiders[row].rank
        self.state.raiders[rank].card = row
        with self.only():
            call_raider(self.state, self.content, rank)
        return FIGURE_OF[rank]

    def control(self, card, where, seat=ME):
        """Commandeer a raider, and put it somewhere."""
        figure, frame = self.raider(card, "nebula_6"), Frame(op=Op.COMMANDEER, seat=seat)
        commandeer(self.state, self.content, frame, Act.RAIDER, figure)
        self.ship("raider", where, seat)
        return figure

    def module(self, name, seat=ME, damaged=False):
        player, module = self.state.players[seat], self.row(MODULES, name)
        data = self.content.modules[module]
        if data.row == Track.INDUSTRY and not data.core:
            last = self.content.cores[Track.INDUSTRY]
            while right_of(self.state, player, last) != NONE:
                last = right_of(self.state, player, last)
            self.state.fittings[module].left = last
        player.modules.add(module)
        player.row_sizes[data.row] += not data.core
        if damaged:
            player.damaged.add(module)
        return module

    def market(self, row, *modules):
        for slot, module in enumerate(modules):
            self.state.market[row][slot] = self.row(MODULES, module)

    def moons(self, *faces, seat=ME):
        for face in faces:
            self.state.players[seat].moons.insert_sorted(self.row(MOONS, face))

    def moon_on(self, where, face):
        self.region(where).moon = self.row(MOONS, face)

    def leaders(self, where, number, seat=ME):
        add_leaders(self.state, seat, place(where), number)

    def developed(self, where, seat=ME, planet=None):
        if planet:
            lay_tile(self.state, place(where), Kind.PLANET, self.row(PLANETS, planet))
        self.region(where).owner = seat
        self.state.developed |= bit(place(where))
        self.state.players[seat].developments |= bit(place(where))

    def shrine(self, where, site):
        lay_tile(self.state, place(where), Kind.SHRINE, self.row(SITES, site))

    def reach(self, track, vp, seat=ME):
        values = [space.vp for space in self.content.tracks[track]]
        self.state.players[seat].tracks[track] = values.index(vp)

    def faction(self, name, seat=ME):
        player = self.state.players[seat]
        player.faction = self.row(FACTIONS, name)
        self.start(seat, self.content.factions[player.faction].ability)

    def upgrade(self, name, seat=ME):
        self.state.players[seat].set_aside = bit(self.row(UPGRADES, name))
        self.do("upgrade", seat)

    # Acting

    def start(self, seat, node, **where):
        with self.only():
            self.state.run(seat, node, **where)
        return self

    def do(self, script, seat=ME):
        return self.start(
            seat, store_script(self.content, parse_script(script, EFFECTS, self.pack.ids))
        )

    def free(self, *names):
        return self.run(Op.FREE_ACTIONS).play(*names)

    def aim(self, hull):
        """The regions to which a ship could be launched."""
        self.run(Op.TURN)
        if f"launch:{hull}" in self.legal:
            ship = ship_to_launch(self.me, Hull[hull.upper()])
            return {LABELS[r] for r in launch_targets(self.state, self.content, ME, ship)}
        return self.offered("region")

    def launch(self, hull, where):
        self.run(Op.TURN)
        if self.question == Op.TURN:
            self.play(f"launch:{hull}")
        return self.play(f"region:{where}") if self.question == Op.DESTINATION else self

    def go_home(self):
        with self.only():
            start_return(self.state, ME)
        return self

    def go_on(self):
        """Decline every optional step."""
        while self.question in _OPTIONAL:
            self.play("pass")
        return self

    def strike(self, where):
        self.state.region, self.state.struck = place(where), False
        return self.run(Op.STRIKE, seat=self.state.active)

    def battle(self, where):
        self.state.region = place(where)
        return self.run(Op.BATTLE, seat=self.state.active)

    def rolled(self, where, me=(), foe=(), raiders=()):
        """Go on with a battle from just after the roll."""
        state = self.state
        state.region, state.battle.on, state.battle.rolled = place(where), True, True
        for side, roll in ((ME, me), (FOE, foe), (RAIDER_SIDE, raiders)):
            state.battle.rolls[side] = roll_of(roll)
        for seat in (ME, FOE):
            state.battle.fighters |= bool(state.players[seat].at[state.region]) << seat
            state.battle.crewed |= (
                state.players[seat].places[COMMANDEERED] == state.region
            ) << seat
        return self.run(Op.AFTER_ROLL, Op.RESULT, Op.END_BATTLE, seat=state.active)

    def event(self, name):
        self.state.event_deck.top.card, self.state.event_due = self.row(EVENTS, name), True
        with self.only():
            reveal_event(self.state, self.content)
        return self

    def unity_lands(self, where):
        """Unity's turn, with the probe stopping on a region whatever the die shows."""
        state, twin = self.state, Stream()
        state.active, twin.position = FOE, state.stream(Luck.PROBE).position
        regions = list(each(state.open))
        state.probe = regions[regions.index(place(where)) - twin.roll(6)]
        return self.run(Op.UNITY_TURN, seat=FOE)

    # Looking

    def region(self, name):
        return self.state.regions[place(name)]

    def where(self, ship, seat=ME):
        spot = self.state.players[seat].places[_SHIPS.get(ship, ship)]
        return LABELS[spot] if spot < REGIONS else {n: p for p, n in _PLACES.items()}.get(spot)

    def figure(self, figure):
        spot = self.state.figures[figure].place
        return LABELS[spot] if spot >= 0 else None

    def stock(self, seat=ME):
        held = self.state.players[seat].stock
        return {Resource(r).name.lower(): n for r, n in enumerate(held) if n}

    def dice(self, seat=ME):
        """The results that the log shows for a seat, or for the raiders."""
        who = "The raiders" if seat == RAIDER_SIDE else self.setup.seat_names[seat]
        told = (line for line in self.log() if line.startswith((f"{who} roll", f"{who} adds a")))
        return [int(face) for line in told for face in re.findall(r" ([1-6])", line)]

    def score(self, seat=ME):
        return final_score(self.state, self.content, seat)

    def exotech(self, seat=ME):
        return sum(self.pack[TACTICS][card].exotech for card in self.state.players[seat].hand)
