"""What a player reads."""

import re

import pytest

import meeplegym as mg
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis.rules.endings import score
from meeplegym.envs.narration.glossary import glossary
from meeplegym.envs.narration.narrator import Narrator

from endogenesis.table import Table, dealt

CODE = re.compile(r"\(s\)|[a-z]_[a-z0-9]|[{}]|\b1 (cards|shards|prisms|wonders)|Heal 0|\bTargets\b")


def moves(game):
    return {move.name: str(move) for move in Narrator(game.position, game.seat).moves}


@pytest.mark.parametrize("mode", ["standard", "tactical", "chaos_royale"])
def test_no_code_reaches_a_player_and_scores_add_up(mode):
    env, player = mg.make("endogenesis", mode=mode), mg.load_agent("heuristic")
    env.reset(seed=5)
    position, said = env.position, list(map(str, glossary(env.setup).cards))
    while position.seat != NONE:
        told = Narrator(position, position.seat)
        said += [told.question, *map(str, told.moves)]
        position.step(player.action(position))
    told = Narrator(position, 0)
    said += [told.table, *told.log(), *told.ending.lines()]
    assert [line for line in said if CODE.search(line)] == []
    if mode != "chaos_royale":
        sources = told.ending.results[0].standing.score
        assert sum(points for _, points in sources) == score(position.state, env.setup.content, 0)


@pytest.mark.parametrize(
    ("card", "text"),
    [
        ("Old Codex", "When discarded for energy: Draw 1 card."),
        ("Drift Mote", "On its turn: Target: all players. Deal 1 damage."),
        ("Dust Grazer", "Reaction: Target: the attacker. Each target gains 1 energy."),
        ("Last Spark", "If your health is at most 3, heal 2; otherwise gain 1 energy."),
        ("Crystal Rush", "Target: all players. Each target gains 1 shard."),
    ],
)
def test_a_card_says_whom_it_affects_and_when(card, text):
    assert text in glossary(Table().setup).named(card)[0].rules


def test_a_skill_shows_what_it_costs_now():
    game = Table().equip(0, "world_root").wonders(0, "perpetual_gear").give(0, "cell").turn()
    game.play("wonder:perpetual_gear", "energy:cell")
    assert "Costs 4 energy." in moves(game)["use:basic_1"]
    assert "World Root (organic ultimate active skill, costs 4 energy" in game.position.render(1)


def test_an_upgrade_shows_its_price_and_result():
    game = Table().equip(0, "jab")
    game.players[0].shards = 2
    said = moves(game.turn())
    assert re.search("Costs 1 shard.*Deal 2 damage", said["upgrade:basic_1"])
    assert "Costs 2 shards. Your health becomes 11 of 11." in said["upgrade_health"]


def test_a_replaced_skill_is_not_the_one_that_must_wait():
    game = Table().equip(0, "jab").give(0, "smash").turn().play("equip:smash")
    said = moves(game)["slot:basic_1"]
    assert "jab returns to your hand." in said and said.endswith("smash cannot be used this turn.")


def test_a_reaction_is_called_one_before_it_is_equipped():
    said = moves(Table().give(0, "parry", "jab").turn())
    assert "A reaction" in said["equip:parry"] and "A reaction" not in said["equip:jab"]


def test_a_skip_says_what_it_would_draw():
    game = Table().turn()
    assert "Draw 1 card" in moves(game)["skip"]
    game.state.deck.clear()
    assert "Draw nothing" in moves(game)["skip"]


def test_skills_equipped_at_set_up_are_not_called_exhausted():
    game = dealt(seed=3)
    game.play(min(name for name in game.legal if name.startswith("equip:")), "slot:basic_1")
    assert "exhausted]" not in game.position.render(0)


def test_a_discard_gives_its_cause():
    def asked(game):
        return game.position.prompt()

    def table():
        return Table().give(0, "jab", "cell").give(1, "jab", "cell")

    assert "to pay for a skill" in asked(table().equip(0, "costly").turn().hit())
    assert "for dying" in asked(table().equip(0, "burn_out").turn().hit())
    assert "hand limit" in asked(table().give(0, *["jab"] * 7).turn().play("pass"))
    assert "draw phase" in asked(table().turn(4))
    robbed = table().give(1, "smash", "dear", "wave").equip(0, "rob").turn().hit(1, "opponent:1")
    assert "player_0's rob" in asked(robbed)


def test_a_reaction_prompt_gives_the_damage_with_its_bonuses():
    game = Table().distort("fury").equip(0, "smash").equip(1, "parry").turn().hit(1, "opponent:1")
    assert "Deal 5 damage. Expect 6 damage; you have 10 health." in game.position.prompt()


@pytest.mark.parametrize(
    ("card", "text"),
    [
        ("Starlance", "damage, plus 1 for each of your face-up cosmic skills (up to 2 more)."),
        ("Quasar Beam", "damage, plus 2 for each of your face-up cosmic skills."),
        ("Drift Mote", "Only if the highest maximum health of any player is at most 4: if there"),
    ],
)
def test_a_bonus_and_an_inner_otherwise_read_plainly(card, text):
    setup = mg.make("endogenesis", content="standard-2").setup
    assert text in glossary(setup).named(card)[0].rules
