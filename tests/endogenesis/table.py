"""A table set by hand, with plain test cards so that tuning the standard pack breaks no rule."""

from meeplegym.envs.core.bits import bit, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis.rules.chaos import place_monster
from meeplegym.envs.endogenesis.rules.deaths import empty_slots
from meeplegym.envs.endogenesis.state import FIRST_MONSTER, Op, Phase
from meeplegym.envs.endogenesis.tables import CHAOS, CLASSES, KNOWLEDGE, WONDERS
from meeplegym.envs.kit import Scenario

MONSTER = FIRST_MONSTER
ONE = "target(one_enemy); "


def _rows(defaults, **cards):
    return [{"id": id_, "name": id_, **defaults, **cells} for id_, cells in cards.items()]


def _reaction(effect, **cells):
    return {"timing": "reaction", "effect": effect, **cells}


ROWS = {
    "skills": _rows(
        {"copies": 0, "type": "pyro", "energy": 2, "cost": 0},
        jab={"effect": ONE + "damage(x)", "x": "1 2 3 4 5"},
        smash={"effect": ONE + "damage(5)"},
        dear={"effect": ONE + "damage(2)", "cost": 3},
        combo={"effect": ONE + "damage(2); bonus_damage(2)"},
        wave={"effect": "target(all_enemies); damage(2)"},
        fork={"effect": "target(up_to_two_enemies); damage(1)"},
        duel={"effect": "target(one_opponent); damage(1)"},
        pierce={"effect": ONE + "damage(2)", "true_strike": "yes", "type": "cosmic"},
        daze={"effect": ONE + "damage(1); stun", "type": "entropy"},
        brand={"effect": ONE + "damage(1); mark; when(marked, bonus_damage(2))", "type": "mythic"},
        mend={"effect": "heal(3)", "type": "organic"},
        burn_out={"effect": "lose_health(30, you)"},
        costly={"effect": ONE + "damage(1)", "health_cost": 2, "discard_cost": 1},
        again={"effect": "refresh"},
        study={"effect": "draw(9); draw(9)"},
        rob={"effect": ONE + "steal_card; discard_random; discard; lose_shards(2); exhaust; peek"},
        gather={"effect": "recover; gain_shards(2); gain_energy(3); gain_wonder"},
        counted={"effect": ONE + "damage(min(3, hand(you)) + prisms(target) + face_up(pyro))"},
        big={"effect": ONE + "damage(x)", "x": "4 5 6 7 8 9 10", "size": "ultimate"},
        big_leaf={"effect": "heal(1)", "size": "ultimate", "type": "organic"},
        block=_reaction("defence(2)", cost=2),
        parry=_reaction("defence(1)"),
        leaf_wall=_reaction("defence(1)", type="organic"),
        riposte=_reaction("damage(3)"),
        shock=_reaction("stun"),
        dodge=_reaction("negate"),
        mirror=_reaction("defence(3); reflect"),
        big_wall=_reaction("defence(9)", size="ultimate"),
    ),
    "artifacts": _rows(
        {"copies": 0}, cell={"energy": 9}, tonic={"energy": 3, "on_discard": "heal(2)"}
    ),
    "wonders": _rows(
        {"modes": "standard"},
        bolt={"effect": ONE + "damage(3)"},
        yoyo={"effect": ONE + "damage(1)", "fate": "return", "cost": 1},
        edge={"ongoing": "extra_damage(1)", "fate": "attach"},
        sap={"on_skill_used": "heal(1)", "fate": "attach"},
        ward=_reaction("defence(1)"),
        ward_2=_reaction("defence(1)"),
    ),
    "monsters": _rows(
        {"copies": 0, "tier": 1, "health": 5},
        dummy={"health": 50},
        prey={"reward_shards": 2, "reward_cards": 1},
        legend={"legendary": "yes", "reward_shards": 3},
        biter={"active": "damage(2)", "health": 50},
        picker={"active": "target(player_with_most_health); damage(1)"},
        shell={"reaction": "defence(2)", "health": 20},
        thorny={"reaction": "damage(3)", "reward_shards": 2},
        pouncer={"initiative": "damage(1)", "active": "damage(2)"},
        bomb={"death_cry": "damage(2)", "initiative": "damage(1)"},
        final={"death_cry": "damage(30)", "legendary": "yes"},
        shy={"mercy": "spare_if(highest_max_health < 11)", "initiative": "damage(1)"},
    ),
    "events": _rows({"copies": 0}, quake={"effect": "damage(2)"}, loss={"effect": "discard(1)"}),
    "distortions": _rows(
        {"copies": 0},
        fury={"ongoing": "extra_damage(1); extra_defence(1); extra_healing(1); discount(5)"},
        toll={"turn_end": "draw(1)", "on_kill": "gain_shards(1)", "turn_start": "gain_energy(1)"},
    ),
}


class Table(Scenario):
    """Round 1 with bare players at 10 health, and harmless monsters in play and in the deck."""

    usual_seat, usual_content = 0, "standard-1"

    def __init__(self, monster="dummy", chaos=("dummy",) * 4, **options):
        super().__init__("endogenesis", rows=ROWS, **options)
        state = self.state
        self.players = state.players
        for seat in range(self.content.seats):
            player = state.players[seat]
            player.hand.clear()
            player.aside.clear()
            empty_slots(player)
            player.shards = 0
            state.health[seat] = state.max_health[seat] = 10
            if self.content.royale:
                state.deck.push(0)
        state.round, state.phase, state.early_left, state.passed_over = 1, Phase.PLAYER_TURNS, 0, 0
        self.stack_chaos(*chaos)
        self.monster(monster)

    def card(self, id_):
        return KNOWLEDGE.labels(self.pack).index(id_)

    def chaos(self, id_):
        return CHAOS.labels(self.pack).index(id_)

    def stack_chaos(self, *ids):
        """The first is on top."""
        self.state.chaos_deck.clear()
        for id_ in reversed(ids):
            self.state.chaos_deck.push(self.chaos(id_))

    def monster(self, id_, slot=0):
        place_monster(self.state, self.content, slot, self.chaos(id_))
        self.state.open_slots = max(self.state.open_slots, slot + 1)
        return self

    def give(self, seat, *ids):
        for id_ in ids:
            self.players[seat].hand.insert_sorted(self.card(id_))
        return self

    def equip(self, seat, *ids):
        player = self.players[seat]
        for slot, id_ in enumerate(ids):
            player.slots[slot].card = self.card(id_)
            player.filled |= bit(slot)
            player.face_down |= self.content.cards[self.card(id_)].reaction << slot
        return self

    def wonders(self, seat, *ids):
        for id_ in ids:
            wonder = self.row(WONDERS, id_)
            self.players[seat].wonders |= bit(wonder)
            if wonder in self.state.wonder_deck:
                self.state.wonder_deck.remove(wonder)
        return self

    def ascend(self, seat, id_):
        self.players[seat].class_ = self.row(CLASSES, id_)
        return self

    def distort(self, id_):
        self.state.distortion = self.chaos(id_)
        return self

    def turn(self, place=0):
        """Start the turn at this place in the round. The monsters' come after the players'."""
        with self.only() as state:
            state.turns_taken = place
            state.then(Op.NEXT_TURN)
        return self

    def monster_turn(self):
        return self.turn(self.content.seats)

    def hit(self, slot=1, target="monster:1"):
        """Use a basic slot, and pick the target if that is a choice."""
        self.play(f"use:basic_{slot}")
        return self.play(target) if self.question == Op.TARGET else self

    def until(self, question, seat):
        """Pass, and discard when that is not possible, until a question comes up."""
        while True:
            self.play("pass" if "pass" in self.legal else min(self.legal))
            if (self.question, self.seat) == (question, seat):
                return self

    def hand(self, seat):
        return sorted(KNOWLEDGE.labels(self.pack)[card] for card in self.players[seat].hand)

    def slot(self, seat, slot):
        card = self.players[seat].slots[slot].card
        return None if card == NONE else KNOWLEDGE.labels(self.pack)[card]

    def monster_in(self, slot=0):
        card = self.state.monsters[slot]
        return None if card == NONE else CHAOS.labels(self.pack)[card]

    def alive(self, fighter):
        return has(self.state.alive, fighter)

    @property
    def health(self):
        return list(self.state.health)[: self.content.seats]

    @property
    def monster_health(self):
        return self.state.health[MONSTER]

    @property
    def shards(self):
        return [self.players[seat].shards for seat in range(self.content.seats)]

    @property
    def hand_sizes(self):
        return [len(self.players[seat].hand) for seat in range(self.content.seats)]


def dealt(seed=0, content=Table.usual_content, **options):
    """A real game with a standard pack, played to the start of customising."""
    game = Scenario("endogenesis", seed=seed, content=content, **options)
    return game.play_while(lambda game: game.question == Op.SET_ASIDE)
