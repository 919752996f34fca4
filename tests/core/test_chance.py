from collections import Counter

from scipy import stats

from meeplegym.envs.core.chance import Stream, derive
from meeplegym.envs.core.piles import scratch_pile


def test_streams_are_splitmix64():
    stream = Stream()
    stream.position = 1234567
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [stream.word() % (1 << 64) for _ in published] == published


def test_neighbouring_seeds_share_no_games():
    keys = {derive(seed, game) for seed in range(60) for game in range(60)}
    assert len(keys) == 60 * 60


def test_every_order_of_a_shuffle_is_as_likely():
    stream, pile, orders = Stream(), scratch_pile(4), Counter()
    for card in range(4):
        pile.push(card)
    for game in range(2400):
        stream.position = derive(0, game)
        pile.reshuffle(stream)
        orders[tuple(pile)] += 1
    assert len(orders) == 24 and stats.chisquare(list(orders.values())).pvalue > 0.001
