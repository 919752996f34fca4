"""A table of four plain characters, to which a test adds the cards that it is about."""

from meeplegym.envs.boss_battle.actions import PLACE
from meeplegym.envs.boss_battle.automa import automa
from meeplegym.envs.boss_battle.board import BOSS, half_at, place_at, side_of
from meeplegym.envs.boss_battle.names import Phase
from meeplegym.envs.boss_battle.rules import hands, queries, queue
from meeplegym.envs.boss_battle.state import Op
from meeplegym.envs.boss_battle.tables import CARDS
from meeplegym.envs.core.bits import each
from meeplegym.envs.kit import Scenario

ANN, BOB, CYD, OGRE = range(4)
NAMES = ("ann", "bob", "cyd", "ogre")
LEFT, MIDDLE, RIGHT = range(3)
HERO_HEALTH, BOSS_HEALTH = 20, 50

CHARACTERS = [
    *(
        {
            "id": n,
            "name": n,
            "side": "hero",
            "health": HERO_HEALTH,
            "hand_limit": 4,
            "heal_2": 2,
            "heal_3": 4,
        }
        for n in NAMES[:BOSS]
    ),
    {
        "id": "ogre",
        "name": "ogre",
        "side": "boss",
        "health": BOSS_HEALTH,
        "power": 5,
        "heal_2": 3,
        "heal_3": 5,
    },
]


def card(seat, text="", type="resolution", **columns):
    row = dict(character=NAMES[seat], type=type, **({"text": text} if text else {}))
    if type in ("resolution", "field", "minion", "active"):
        row |= {"slot": 0, "speed": 3}
    if seat == OGRE and type not in ("special", "ultimate", "passive"):
        row["level"] = 1
    return row | columns


def skill(seat, text, **columns):
    return card(seat, text, "skill", **columns)


def counter(seat, text, **columns):
    return card(seat, text, "counter", **columns)


def passive(seat, text):
    return card(seat, text, "passive")


def field(seat, health, text="", **columns):
    return card(seat, text, "field", health=health, **columns)


def minion(swords, health, text="", **columns):
    return card(OGRE, text, "minion", swords=swords, health=health, **columns)


def active(seat, text, **columns):
    return card(seat, text, "active", **{"slot": 2} | columns)


# Each character has a card of 1 sword at each level, named like ann0 or ogre3.
PLAIN = {
    f"{name}{level}": card(seat, swords=1, level=level, copies=5 if level and seat != OGRE else 10)
    for seat, name in enumerate(NAMES)
    for level in range(seat == OGRE, 4)
}


class Table(Scenario):
    """Round 1, with empty hands and nothing pending, unless `dealt` asks for a real set-up."""

    usual_seat, usual_content = BOSS, "standard-1"

    def __init__(
        self, dealt=False, seed=0, patch=None, automated=(), rules=(), difficulty="normal", **cards
    ):
        rows = [{"id": id_, "name": id_, **row} for id_, row in (PLAIN | cards).items()]
        super().__init__(
            "boss_battle",
            seed,
            {"characters": CHARACTERS, "cards": rows, "automa": rules},
            heroes=NAMES[:BOSS],
            boss="ogre",
            patch=patch,
            automated=automated,
            difficulty=difficulty,
        )
        self.players = self.state.players
        if not dealt:
            self._clear(list(map(self.card, cards)))

    def _clear(self, extras):
        with self.only() as state:
            state.round, state.phase = 1, Phase.PLACEMENT
            for seat, player in enumerate(self.players):
                player.drafted.clear()
                character = self.content.characters[player.character]
                for level, deck in enumerate(player.decks):
                    deck.clear()
                    for number in character.decks[level]:
                        if number not in extras:
                            deck.push(number)
                self.hand(seat)

    def card(self, id_):
        return self.row(CARDS, id_)

    def ids(self, pile):
        return [self.pack[CARDS][number].id for number in pile]

    # Arranging

    def hand(self, seat, *ids):
        player = self.players[seat]
        player.hand.clear()
        for id_ in ids:
            player.hand.insert_sorted(self.card(id_))
        player.answers = hands.answers_of(player, self.content)
        return self

    def put(self, id_, lane=LEFT, slot=0, **fields):
        number = self.card(id_)
        seat = NAMES.index(self.pack.rows["characters"][self.pack[CARDS][number].character].id)
        place = place_at(half_at(side_of(seat), lane), slot)
        queue.enter(self.state, self.content, place, number, seat)
        for name, value in fields.items():
            setattr(self.state.queue[place], name, value)
        return self

    def token(self, *slots):
        for slot in slots:
            self.state.tokens |= 1 << self.place(slot)
        return self

    def set_health(self, **healths):
        for name, health in healths.items():
            self.players[NAMES.index(name)].health = health
        return self

    def on_space(self, heroes, boss):
        for side, space in enumerate((heroes, boss)):
            self.state.markers[side] = space
            self.state.levels[side] = 1 + (space >= 3) + (space >= 5)
        self.state.round, self.state.open_decks = heroes, self.state.levels[1]
        return self

    # Running one part of a round

    def turn(self, seat, *actions):
        with self.only() as state:
            state.then(Op.TURN, seat)
            state.then(Op.SETTLE)
        return self.play(*actions)

    def resolve(self, *actions):
        return self.run(Op.RESOLUTION_PHASE).play(*actions)

    def countdown(self, *actions):
        return self.run(Op.COUNTDOWN_PHASE).play(*actions)

    def next_round(self, *actions):
        return self.run(Op.ROUND).play(*actions)

    # Looking

    def place(self, slot):
        return PLACE.labels(self.pack).index(slot)

    def at(self, slot):
        return self.state.queue[self.place(slot)]

    def speed(self, slot):
        return queries.speed(self.state, self.content, self.place(slot))

    @property
    def board(self):
        labels, state = PLACE.labels(self.pack), self.state
        cards = {labels[p]: self.ids([state.queue[p].card])[0] for p in each(state.cards)}
        return cards | {labels[p]: "token" for p in each(state.tokens)}

    @property
    def health(self):
        return [player.health for player in self.players]

    def held(self, seat):
        return self.ids(self.players[seat].hand)

    def discards(self, seat):
        return self.ids(self.players[seat].discards)

    @property
    def resolved(self):
        return [line.split()[0] for line in self.log() if " resolves in " in line]

    @property
    def automa_picks(self):
        return self.name_of(automa(self.state, self.content))

    def automa_plays(self):
        """Let the automa answer until nothing is pending. Returns its actions."""
        actions = []
        while self.question is not None:
            actions.append(self.automa_picks)
            self.play(actions[-1])
        return actions
