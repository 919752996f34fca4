"""Sums up what each script and moon yields, for the observation."""

from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.goods import Goods, count, total, unit
from meeplegym.envs.andromedas_edge.keywords import Verb
from meeplegym.envs.andromedas_edge.names import DIE_FACES, YIELDS, Resource, Yield
from meeplegym.envs.core.bits import clamp
from meeplegym.envs.core.terms import FIRST_TERM

_COUNTS_AS = {
    Verb.ENERGY: Yield.ENERGY,
    Verb.CARDS: Yield.CARDS,
    Verb.EXOTECH: Yield.CARDS,
    Verb.VP: Yield.VP,
    Verb.REPAIR: Yield.REPAIRS,
    Verb.BUILD: Yield.SHIPS,
    Verb.UPGRADE: Yield.SHIPS,
    Verb.DEVELOP: Yield.DEVELOPMENTS,
    **dict.fromkeys((Verb.TITANIUM, Verb.ICE, Verb.NANOCARBON, Verb.CREDITS), Yield.RESOURCES),
    **dict.fromkeys((Verb.ANYTHING, Verb.ONE_OF), Yield.RESOURCES),
    **dict.fromkeys((Verb.ADVANCE, Verb.RESTORE_SHRINE), Yield.STEPS),
    **dict.fromkeys(
        (Verb.FIELD, Verb.BUY_MODULE, Verb.GAIN_MODULE, Verb.TOP_MODULE), Yield.MODULES
    ),
    **dict.fromkeys((Verb.DAMAGE_MODULE, Verb.DAMAGE_SHIP), Yield.DAMAGE),
}
_MOST = 20


def _count_goods(sums: list[int], goods: Goods, sign: int) -> None:
    energy, cards = count(goods, Resource.ENERGY), count(goods, Resource.CARD)
    sums[Yield.ENERGY] += sign * energy
    sums[Yield.CARDS] += sign * cards
    sums[Yield.RESOURCES] += sign * (total(goods) - energy - cards)


def fill_yields(content: Content) -> None:
    # A word is stored after those that it contains or leads on to, so one pass is enough.
    table = [[0] * YIELDS]
    for node in range(1, len(content.effects)):
        effect = content.effects[node]
        sums = list(table[effect.following])
        if effect.verb in _COUNTS_AS:
            amount = effect.amount if 0 < effect.amount < FIRST_TERM else 1
            sums[_COUNTS_AS[Verb(effect.verb)]] += amount
        _count_goods(sums, effect.price, -1)
        inner = (effect.then, *map(effect.branch, range(DIE_FACES)))
        for kind in range(YIELDS):
            best = max((table[script][kind] for script in inner), key=abs)
            sums[kind] = content.yields[node][kind] = clamp(sums[kind] + best, -_MOST, _MOST)
        table.append(sums)
    for number, moon in enumerate(content.moons):
        sums = [0] * YIELDS
        _count_goods(sums, unit(Resource.ANY) if moon.choice else moon.goods, 1)
        sums[Yield.VP], sums[Yield.REPAIRS] = moon.vp, moon.repairs
        for kind, amount in enumerate(sums):
            content.moon_yields[number][kind] = amount
