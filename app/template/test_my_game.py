"""Run these with `pytest`. A scenario arranges a position, plays and asserts a rule's outcome."""

from my_game import CARDS, GAME, Op

import meeplegym as mg
from meeplegym.envs import kit


def one_round(first, second, prize):
    """The last round, in which two players hold these cards and a Page each."""
    game = kit.Scenario(GAME)
    with game.only() as state:
        state.round, state.prize, state.to_beat = game.content.rounds, prize, kit.NONE
        for seat, card in enumerate((first, second)):
            state.players[seat].hand.clear()
            for id_ in (card, "page"):
                state.players[seat].hand.insert_sorted(game.row(CARDS, id_))
            state.then(Op.PLAY, seat)
        state.then(Op.END_ROUND)
    return game.play(f"play:{first}", f"play:{second}")


def scores(game):
    return [game.state.players[seat].score for seat in range(2)]


def test_the_stronger_card_takes_the_prize_and_each_card_scores_its_points():
    game = one_round("merchant", "dragon", prize=5)
    assert scores(game) == [2, 5]
    assert game.rewards == [-1, 1]


def test_the_first_of_two_equal_cards_takes_the_prize():
    assert scores(one_round("knight", "knight", prize=4)) == [4, 0]


def test_equal_scores_are_a_draw():
    assert one_round("merchant", "dragon", prize=2).rewards == [0, 0]


def test_others_are_not_told_which_cards_a_player_draws():
    game = kit.Scenario(GAME)
    assert game.told("player_0 draws a card", seat=1) == game.content.hand_size


def test_the_heuristic_beats_random_play():
    wins = mg.simulate(GAME, ["heuristic", "random"], games=2000).wins.mean(axis=0)
    assert wins[0] > wins[1]


def test_the_game_conforms():
    checked = mg.check(GAME)
    assert checked, str(checked)
