"""A Nemesis position for scenarios: a known, explored and quiet ship, with rigged chance."""

from itertools import count

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.knowledge import face, face_down
from meeplegym.envs.core.records import NONE
from meeplegym.envs.kit import Scenario
from meeplegym.envs.nemesis import tables
from meeplegym.envs.nemesis.names import (
    MAX_FACES,
    Belief,
    Face,
    Hatch,
    Kind,
    Noise,
    Role,
    Status,
    Taint,
)
from meeplegym.envs.nemesis.rules import endings, gear, intruders, ship
from meeplegym.envs.nemesis.rules.attacks import assault
from meeplegym.envs.nemesis.state import Luck, Op

LAYOUT = {
    2: "armory",
    3: "comms_room",
    4: "emergency_room",
    5: "section_a",
    6: "canteen",
    7: "shower",
    8: "cabins",
    9: "section_b",
    10: "fire_control",
    12: "generator",
    13: "laboratory",
    14: "engine_control",
    15: "hatch_control",
    16: "nest",
    17: "storage",
    18: "surgery",
}
CREW = ("scout", "captain", "soldier", "pilot", "mechanic")
FILLER = "rest"
"""Hands of one kind of card pay without a question."""


def _stream_where(holds):
    """A stream position from which a test of the coming draws holds."""
    for position in count():
        stream = Stream()
        stream.position = position
        if holds(stream):
            return position


class Table(Scenario):
    """It is seat 0's turn, in room 7. The others are in Engine 1. Noise rolls are silent.

    Rooms are given by their numbers, 1 to 21. Room 7's exits lead to 6, 8, 3 and 3.
    """

    def __init__(self, at=7, hand=(), items=(), players=2, cast=CREW, **options):
        super().__init__("nemesis", players=players, characters=list(cast[:players]), **options)
        state = self.state
        state.first_player = state.turn_seat = 0
        state.objectives_due = True
        for room in range(len(self.content.rooms)):
            if self.content.rooms[room].group:
                state.place_of[room] = NONE
        for number, room in LAYOUT.items():
            self.lay(number, room)
        for number, pod in enumerate(state.pods):
            pod.hatch = Hatch.LOCKED if number < 2 else Hatch.ABSENT
            pod.section = Role.SECTION_B if number else Role.SECTION_A
        for seat in range(players):
            state.players[seat].kept, state.players[seat].number = 0, seat + 1
            state.players[seat].kept_knowers |= bit(seat)
            self.hand(seat, *[FILLER] * 5)
            self.put(seat, 21)
        self.me, self.other = state.players[0], state.players[min(1, players - 1)]
        if isinstance(at, str):
            self.lay(7, at)
        self.put(0, 7 if isinstance(at, str) else at)
        self.hand(0, *hand, *[FILLER] * (5 - len(hand)))
        self.give(0, *items)
        self.noise_rolls()
        self.combat_rolls()
        self.run(Op.TURN, seat=0)

    # Arranging

    def lay(self, number, room):
        self.hide(number, room)
        ship.turn_face_up(self.state, self.content, number - 1)
        self.place(number).room_knowers = self.place(number).token_knowers = 31

    def hide(self, number, room=None, token="silence_1"):
        state, spot, mask = self.state, self.place(number), ~bit(number - 1)
        if state.place_of[spot.room] == number - 1:
            state.place_of[spot.room] = NONE
        state.explored &= mask
        state.computers &= mask
        for colour in range(len(state.coloured)):
            state.coloured[colour] &= mask
        spot.room = self.row(tables.ROOMS, room) if room else spot.room
        spot.token, spot.room_knowers, spot.token_knowers = (
            self.row(tables.EXPLORATION, token),
            0,
            0,
        )

    def put(self, seat, number):
        endings.lift_character(self.state, seat)
        endings.place_character(self.state, seat, number - 1)

    def _card(self, card):
        return card if isinstance(card, Taint) else self.row(tables.CARDS, card)

    def fill(self, pile, *cards):
        pile.clear()
        for card in cards:
            pile.push(self._card(card))

    def hand(self, seat, *cards):
        self.fill(self.state.players[seat].hand, *cards)
        self.state.players[seat].hand.sort()

    def item_card(self, id_):
        item = self.row(tables.ITEMS, id_)
        return next(n for n, card in enumerate(self.content.item_cards) if card.item == item)

    def give(self, seat, *items):
        for item in items:
            gear.gain_item(self.state, self.content, seat, face_down(self.item_card(item)))

    def arm(self, weapon, ammo=None):
        self.me.held.clear()
        self.give(0, weapon)
        self.me.held[0].ammo = self.me.held[0].capacity if ammo is None else ammo

    def carry(self, seat, thing):
        gear.gain_object(self.state, self.content, seat, thing)

    def litter(self, number, thing):
        ship.put_object(self.state, number - 1, thing)

    def wound(self, seat, *wounds, dressed=False):
        player = self.state.players[seat]
        for wound in wounds:
            (player.dressed if dressed else player.wounds).push(self.row(tables.WOUNDS, wound))
        gear.refresh_traits(self.state, self.content, seat)

    def spawn(self, kind, number=7, injuries=0):
        figure = intruders.spawn(self.state, self.content, Kind[kind.upper()], number - 1)
        self.state.intruders[figure].injuries = injuries
        return self.state.intruders[figure]

    def mark(self, field, *numbers):
        setattr(self.state, field, getattr(self.state, field) | sum(bit(n - 1) for n in numbers))

    def corridor(self, a, b):
        data = self.content.places[a - 1]
        return data.corridor[list(data.beyond).index(NONE if b == "vents" else b - 1)]

    def close(self, a, b):
        ship.close_door(self.state, self.content, self.corridor(a, b))

    def smash(self, a, b):
        self.close(a, b)
        ship.destroy_door(self.state, self.content, self.corridor(a, b))

    def make_noise(self, a, *ends):
        for end in ends:
            self.state.noise |= bit(self.corridor(a, end))

    def reveal(self, weakness):
        traits = self.content.weaknesses[self.row(tables.WEAKNESSES, weakness)]
        for trait, amount in enumerate(traits.amounts):
            self.state.flaws.amounts[trait] += amount

    def unlock_pods(self):
        ship.unlock_pods(self.state)

    def aim_for(self, seat, objective):
        self.state.players[seat].objectives[0] = self.row(tables.OBJECTIVES, objective)

    def undecided(self):
        self.state.objectives_due = False
        for player in self.state.players:
            player.kept, player.kept_knowers = NONE, 0

    # Rigging chance

    def _load_die(self, die, purpose, results, otherwise):
        def distinct(stream):
            return len({stream.below(MAX_FACES) for _ in results}) == len(results)

        stream = Stream()
        stream.position = self.state.stream(purpose).position = _stream_where(distinct)
        die.clear()
        for _ in range(MAX_FACES):
            die.push(otherwise)
        for result in results:
            die[stream.below(MAX_FACES)] = result

    def noise_rolls(self, *results):
        faces = [r - 1 if isinstance(r, int) else Noise[r.upper()] for r in results]
        self._load_die(self.content.noise_die, Luck.NOISE, faces, Noise.SILENCE)

    def combat_rolls(self, *results):
        faces = [Face[result.upper()] for result in results]
        self._load_die(self.content.combat_die, Luck.COMBAT, faces, Face.BLANK)

    def next_token(self, kind, surprise=None):
        """The bag holds the blank and this token, which is drawn next."""
        tokens = each(self.content.tokens_of[Kind[kind.upper()]])
        token = next(n for n in tokens if surprise in (None, self.content.tokens[n].surprise))
        bag = self.state.bag = self.content.tokens_of[Kind.BLANK] | bit(token)
        self.state.stream(Luck.BAG).position = _stream_where(lambda s: s.member(bag) == token)

    def next_attacks(self, *cards):
        """Each is a card's id, or a toughness, with 0 for the retreat arrow."""
        ids, found = tables.ATTACKS.labels(self.pack), []
        for wanted in cards:
            options = enumerate(self.content.attacks)
            found.append(
                next(
                    n for n, c in options if wanted in (ids[c.row], c.toughness) and n not in found
                )
            )
        for card in reversed(found):
            self.state.attacks.remove(card)
            self.state.attacks.push(card)

    def next_event(self, id_):
        entry = face_down(self.row(tables.EVENTS, id_))
        self.state.events.remove(entry)
        self.state.events.push(entry)

    def next_items(self, *items):
        for item in items:
            card = self.item_card(item)
            cards = self.state.item_decks[self.content.item_cards[card].deck].cards
            cards.remove(face_down(card))
            cards.push(face_down(card))

    def next_wound(self, id_):
        self.state.wound_deck.remove(self.row(tables.WOUNDS, id_))
        self.state.wound_deck.push(self.row(tables.WOUNDS, id_))

    def scans_find(self, infected):
        self.state.unscanned_infected = self.state.unscanned if infected else 0

    # Playing

    def do(self, *names):
        self.refresh()
        return self.play(*names)

    def perform(self, frame):
        with self.only() as state:
            state.then(frame)
        return self

    def can(self, name):
        self.refresh()
        return name in self.legal

    def event(self, id_):
        self.next_event(id_)
        return self.run(Op.EVENT)

    def attacks(self, *cards):
        """The event phase's attacks, alone."""
        self.next_attacks(*cards)
        with self.only() as state:
            assault(state, state.figures)
        return self

    def end_round(self, event="bulkheads_open", token="blank"):
        self.next_event(event)
        self.next_token(token)
        return self.run(Op.EVENT_PHASE)

    def retire(self, seat, status):
        self.state.asleep |= bit(seat) * (status == "asleep")
        endings.lift_character(self.state, seat)
        self.state.players[seat].status = Status[status.upper()]
        self.state.awake &= ~bit(seat)

    def jump(self, engines=3, world="earth"):
        """Let time run out, with so many engines working and a course for a world."""
        self.state.working_engines, self.state.time = bit(engines) - 1, 1
        self.state.coordinates = self.row(tables.COORDINATES, "emvd")
        self.state.destination = ("earth", "mars", "venus", "deep_space").index(world)
        return self.run(Op.EVENT_PHASE)

    # Reading

    def place(self, number):
        return self.state.places[number - 1]

    def where(self, seat=0):
        return self.state.players[seat].place + 1

    def marked(self, field):
        return [place + 1 for place in each(getattr(self.state, field))]

    def foes(self):
        found = (self.state.intruders[figure] for figure in each(self.state.figures))
        return sorted((foe.kind.name.lower(), foe.place + 1) for foe in found)

    def in_bag(self, kind):
        return (self.state.bag & self.content.tokens_of[Kind[kind.upper()]]).bit_count()

    def noisy(self, number):
        corridors = self.content.places[number - 1].corridor
        return [exit_ + 1 for exit_, c in enumerate(corridors) if has(self.state.noise, c)]

    def door(self, a, b):
        corridor = self.corridor(a, b)
        if has(self.state.destroyed, corridor):
            return "destroyed"
        return "closed" if has(self.state.closed, corridor) else "open"

    def owned(self, seat=0):
        ids = tables.ITEMS.labels(self.pack)
        return sorted(ids[c.item] for c in gear.belongings(self.content, self.state.players[seat]))

    def item_id(self, entry):
        return tables.ITEMS.labels(self.pack)[self.content.item_cards[face(entry)].item]

    def hurt(self, seat=0):
        """Light wounds, serious wounds and contamination cards."""
        player = self.state.players[seat]
        cards = (*player.hand, *player.deck, *player.discards)
        return player.light_wounds, player.serious_wounds, sum(c >= Taint.UNSCANNED for c in cards)

    def fate(self, seat=0):
        return self.state.players[seat].fate.name.lower()

    def status(self, seat=0):
        return self.state.players[seat].status.name.lower()

    def belief(self, seat, engine):
        return Belief(self.state.players[seat].engine_beliefs[engine - 1]).name.lower()
