import pytest

from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis.state import Op
from meeplegym.envs.endogenesis.tables import WONDERS

from endogenesis.table import Table


@pytest.mark.rule("EN-020", "EN-023")
def test_what_fits_where():
    game = Table().equip(0, "jab", "jab").give(0, "jab", "big", "cell").turn()
    assert game.offered("equip") == {"jab"}
    assert game.play("equip:jab").offered("slot") == {"basic_1", "basic_2", "basic_3"}
    game.play("slot:basic_3", "equip:big")
    assert [game.slot(0, slot) for slot in range(4)] == ["jab", "jab", "jab", "big"]


@pytest.mark.rule("EN-021", "EN-022")
def test_skills_enter_exhausted_and_replace_to_hand():
    game = Table().equip(0, "jab").give(0, "smash", "parry").turn()
    game.play("equip:smash", "slot:basic_1", "equip:parry", "slot:basic_2")
    assert (game.hand(0), game.offered("use")) == (["jab"], set())
    assert (game.players[0].face_down, game.state.turn.exhausted[0]) == (0b10, 0b11)
    assert game.until(Op.TURN, 0).offered("use") == {"basic_1"}


@pytest.mark.rule("EN-024", "EN-025", "EN-027")
def test_shards_stay_on_the_slot_and_set_the_row():
    game = Table().equip(0, "smash", "jab").give(0, "jab")
    game.players[0].shards = 11
    game.turn().play("equip:jab", "slot:basic_1", *["upgrade:basic_1"] * 4)
    game.play(*["upgrade:ultimate"] * 6)
    assert (game.offered("upgrade"), game.shards[0]) == ({"basic_2", "basic_3"}, 1)
    assert game.hit(2).monster_health == 49
    assert game.turn().hit(1).monster_health == 44
    game.play("equip:smash", "slot:basic_1")
    assert game.players[0].slots[0].shards == 4


@pytest.mark.rule("EN-026", "EN-027")
@pytest.mark.parametrize(("maximum", "cost"), [(3, 1), (8, 1), (10, 2), (11, 2), (19, 2)])
def test_health_upgrades(maximum, cost):
    game = Table()
    game.state.max_health[0], game.state.health[0], game.players[0].shards = maximum, 2, 6
    game.turn().play("upgrade_health")
    assert (game.state.max_health[0], game.health[0], game.shards[0]) == (maximum + 1, 3, 6 - cost)
    assert ("upgrade_health" in game.legal) == (maximum < 19)


@pytest.mark.rule("EN-027")
def test_healing_stops_at_the_maximum():
    game = Table().equip(0, "mend")
    game.state.health[0] = 9
    assert game.turn().play("use:basic_1").health[0] == 10


def grown_to(maximum, wonders, **options):
    game = Table(**options)
    game.state.max_health[0], game.state.health[0], game.players[0].shards = maximum - 1, 1, 3
    game.state.wonder_deck.clear()
    for id_ in wonders:
        game.state.wonder_deck.push(game.row(WONDERS, id_))
    return game.turn().play("upgrade_health")


@pytest.mark.rule("EN-028", "EN-029")
def test_wonders_for_health():
    for maximum in (5, 10, 15):
        game = grown_to(maximum, ["ward", "bolt", "yoyo"])
        assert game.legal == {"wonder:bolt", "wonder:yoyo"}
        game.play("wonder:bolt")
        assert game.players[0].wonders == 1 << game.row(WONDERS, "bolt")
        assert list(game.state.wonder_deck) == [game.row(WONDERS, w) for w in ("yoyo", "ward")]
    assert not grown_to(6, ["ward", "bolt"]).players[0].wonders
    game = grown_to(5, ["bolt"]).play("wonder:bolt", "monster:1")
    assert game.monster_health == 47 and not game.state.wonder_deck
    assert not grown_to(5, []).players[0].wonders


@pytest.mark.rule("EN-030", "EN-031", "EN-033")
def test_energy_pays_for_skills():
    game = Table().equip(0, "dear").give(0, "jab", "tonic")
    game.state.health[0] = 5
    assert game.turn().offered("energy") == {"jab", "tonic"}
    assert not game.play("energy:jab").offered("use")
    game.play("energy:tonic")
    assert (game.state.turn.energy[0], game.health[0], len(game.state.discards)) == (5, 7, 2)
    game.give(0, "cell").hit()
    assert (game.state.turn.energy[0], game.monster_health) == (2, 48)
    assert not game.play("energy:cell").offered("use")


@pytest.mark.rule("EN-134")
def test_health_and_discard_costs():
    game = Table().equip(0, "costly").turn()
    assert not game.offered("use")
    game.give(0, "cell").state.health[0] = 2
    assert not game.turn().offered("use")
    game.state.health[0] = 3
    game.turn().hit()
    assert (game.health[0], game.hand(0), game.monster_health) == (1, [], 49)


@pytest.mark.rule("EN-080", "EN-081", "EN-120")
def test_wonders_are_discarded_or_return():
    game = Table().wonders(0, "bolt", "yoyo").give(0, "cell", "cell").turn()
    assert game.offered("wonder") == {"bolt"}
    game.play("wonder:bolt", "monster:1", "energy:cell", "wonder:yoyo", "monster:1")
    assert (game.monster_health, game.state.turn.energy[0]) == (46, 8)
    assert not game.offered("wonder")
    assert game.until(Op.TURN, 0).players[0].wonders == 1 << game.row(WONDERS, "yoyo")


@pytest.mark.rule("EN-080", "EN-081")
def test_attached_wonders():
    game = Table().equip(0, "jab").wonders(0, "edge", "sap").give(0, "smash").turn()
    assert not game.play("wonder:edge").offered("wonder")
    assert game.hit().monster_health == 48
    game.play("equip:smash", "slot:basic_1")
    assert game.players[0].slots[0].wonder == NONE and game.players[0].wonders.bit_count() == 2
    game = Table().equip(0, "jab").equip(1, "parry").give(1, "dodge")
    edge = game.players[1].slots[0].wonder = game.row(WONDERS, "edge")
    game.turn().hit(1, "opponent:1").play("use:basic_1", "pass", "equip:dodge")
    assert game.players[1].slots[0].wonder == edge


def candidate(*skills, prisms=1):
    game = Table().equip(0, *skills).give(0, "glyph_of_ascension", "glyph_of_ascension")
    game.players[2].prisms = prisms
    return game.turn()


ORGANIC = ("mend", "mend", "leaf_wall", "big_leaf")


@pytest.mark.rule("EN-082", "EN-083", "EN-085")
def test_gaining_a_class():
    assert not candidate(*ORGANIC, prisms=0).offered("class")
    assert not candidate(*ORGANIC[:3]).offered("class")
    assert not candidate("mend", "jab", "daze", "big").offered("class")
    assert candidate("mend", "pierce", "daze", "big").offered("class") == {"formless"}
    game = candidate(*ORGANIC)
    assert sorted(int(data.prerequisite) for data in game.content.classes) == list(range(6))
    assert game.offered("class") == {"bastion"}
    game.play("class:bastion")
    assert game.hand(0) == ["glyph_of_ascension"] and not game.offered("class")
    assert "player_0 shows leaf_wall in basic slot 3." in game.log(1)
    assert game.players[0].face_down == 0b100
    assert game.play("energy:glyph_of_ascension").state.turn.energy[0] == 1
    game.equip(1, *ORGANIC).give(1, "glyph_of_ascension").turn(1)
    assert not game.offered("class")


@pytest.mark.rule("EN-084", "EN-085")
def test_a_prerequisite_cannot_be_broken():
    game = Table().equip(0, *ORGANIC).ascend(0, "bastion").give(0, "jab", "mend", "parry").turn()
    assert game.offered("equip") == {"mend"}
    game.equip(1, "jab").turn(1).hit(1, "opponent:2").play("use:basic_3", "pass")
    assert game.question != Op.REPLACE and game.slot(0, 2) == "leaf_wall"
    game = Table().equip(0, "mend", "pierce", "daze", "big").ascend(0, "formless")
    game.give(0, "jab", "brand", "leaf_wall").turn()
    assert game.offered("equip") == {"brand", "leaf_wall"}
    assert game.play("equip:leaf_wall").slot(0, 0) == "leaf_wall"


@pytest.mark.rule("EN-130", "EN-140")
def test_the_six_class_bonuses():
    game = Table().ascend(0, "bastion")
    game.state.health[0] = 2
    assert game.turn().play("pass").health[0] == 7
    game = Table("shell").ascend(0, "stargazer").equip(0, "smash", "smash").turn()
    assert (game.hit(1).monster_health, game.hit(2).monster_health) == (15, 12)
    game = Table().ascend(0, "firebrand").equip(0, "combo").turn()
    assert game.hit().monster_health == 45
    game = Table().ascend(0, "hexer").equip(0, "brand", "jab").turn()
    assert (game.hit(1).monster_health, game.hit(2).monster_health) == (49, 46)
    game = Table().ascend(0, "unmaker").equip(0, "dear", "null_pulse").give(0, "cell", "cell")
    assert game.turn().play("energy:cell").hit(1).hit(2).state.turn.energy[0] == 9 - 2 - 1
    game = Table().ascend(0, "formless")
    assert game.monster_turn().hand_sizes[0] == 4
