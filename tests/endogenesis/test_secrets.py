import pytest

from meeplegym.envs.kit import Scenario

from endogenesis.table import Table, dealt


def view(game, seat):
    return game.sees(seat), game.position.render(seat), game.log(seat)


@pytest.mark.rule("EN-150")
def test_what_is_public():
    game = Table("prey").equip(1, "jab", "parry").give(1, "cell", "cell").wonders(1, "bolt")
    game.players[1].shards, game.players[1].prisms = 2, 1
    seen = game.turn(1).play("energy:cell").hit().sees(0)
    public = (
        *(f"{name}:left_1" for name in ("health", "shards", "prisms", "energy", "hand_size")),
        *("wonder_count:left_1", "others_equipped:jab", "slot_reaction:left_1:basic_2"),
        *("slot_exhausted:left_1:basic_1", "discards:cell", "monster:prey", "deck"),
    )
    assert set(public) <= set(seen)


@pytest.mark.rule("EN-151")
def test_hands_and_face_down_skills_are_private():
    def world(card, reaction, wonder, **options):
        game = Table(**options).give(1, card, "jab").equip(1, reaction).wonders(1, wonder)
        return game.turn(1).play("equip:jab", "slot:basic_1")

    first, second = world("smash", "parry", "bolt"), world("cell", "dodge", "ward")
    assert view(first, 0) == view(second, 0) and view(first, 1) != view(second, 1)
    partners = world("smash", "parry", "aegis", mode="chaos_royale", players=2).sees(0)
    assert {"others_hand:smash", "others_hand:parry", "others_wonders:aegis"} <= set(partners)


@pytest.mark.rule("EN-151")
def test_a_shown_card_is_remembered_and_survives_resampling():
    game = dealt(seed=3)
    skills = [name for name in sorted(game.legal) if name.startswith("equip:")]
    first, second = [s for s in skills if game.content.cards[row(game, s)].basic_active][:2]
    game.play(first, "slot:basic_1", second, "slot:basic_1", "pass")
    assert f"others_hand:{first.removeprefix('equip:')}" in game.sees(1)
    worlds = [game.position.resampled(seed).state.players[0].hand for seed in range(8)]
    assert all(row(game, first) in hand for hand in worlds)
    assert len({bytes(hand) for hand in worlds}) > 1


def row(game, action):
    return game.pack.ids["skills"][action.removeprefix("equip:")]


def attacked(*hand, reaction="block"):
    game = Table().equip(0, "smash", "jab").equip(1, reaction).give(1, *hand)
    return game.turn().hit(1, "opponent:1")


@pytest.mark.rule("EN-152", "EN-153")
def test_forced_and_chosen_passes_look_alike():
    unable, able = attacked("glyph_of_ascension"), attacked("cell")
    assert (unable.seat, able.seat) == (0, 1)
    assert not any(name.startswith("question:") for name in able.sees(0))
    able.play("pass")
    assert all(view(unable, seat) == view(able, seat) for seat in (0, 2))


@pytest.mark.rule("EN-151", "EN-153")
def test_forced_and_chosen_replacements_look_alike():
    forced = attacked("jab", reaction="parry").play("use:basic_1", "pass")
    chosen = attacked("dodge", reaction="parry").play("use:basic_1", "pass", "equip:dodge")
    assert view(forced, 0) == view(chosen, 0) and view(forced, 1) != view(chosen, 1)
    assert "others_equipped:parry" not in forced.sees(0)


@pytest.mark.rule("EN-006", "EN-151")
def test_a_player_sees_the_cards_that_they_pass_over():
    game = Scenario("endogenesis", seed=3)
    lines = [[line for line in game.log(seat) if "is dealt" in line] for seat in range(3)]
    assert len(lines[0]) == game.state.passed_over > 0
    for seat in range(3):
        for line in lines[seat]:
            assert ("is dealt a card" in line) != line.startswith(f"player_{seat}")


def known_cards(game, seat):
    return {name for name in game.sees(seat) if name.startswith("rival_")}


@pytest.mark.rule("EN-151")
def test_the_full_observation_says_which_rival_holds_a_known_card():
    game = Table(observation="full").equip(1, "jab").give(1, "smash").wonders(2, "yoyo")
    game.give(2, "cell").turn(1).play("equip:smash", "slot:basic_1", "pass")
    game.play("energy:cell", "wonder:yoyo", "monster:1")
    assert known_cards(game, 0) == {
        *("rival_hand:left_1:jab", "rival_equipped:left_1:smash", "rival_wonders:left_2:yoyo")
    }
    assert "rival_hand:left_2:jab" in known_cards(game, 2) and "hand_shown:jab" in game.sees(1)


@pytest.mark.rule("EN-151")
def test_only_the_victim_remembers_a_stolen_card_until_it_is_played():
    game = Table(observation="full").equip(0, "rob").give(1, "cell").turn().hit(1, "opponent:1")
    assert "rival_hand:left_2:cell" in known_cards(game, 1)
    assert not any("rival_hand" in name for name in known_cards(game, 2))
    assert "rival_hand:left_2:cell" not in known_cards(game.play("energy:cell"), 1)
