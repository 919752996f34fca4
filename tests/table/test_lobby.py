import pickle

import pytest

import meeplegym as mg
from meeplegym.envs.core import errors
from meeplegym.table.lobby import Lobby


def offered(game, option, part):
    fields = {field["name"]: field for field in Lobby().form(game, {})["fields"]}
    return dict(fields[option][part])


@pytest.mark.parametrize(
    ("game", "option", "part", "id_"),
    [
        ("boss_battle", "boss", "choices", "bone_regent"),
        ("boss_battle", "heroes", "members", "guardian"),
        ("nemesis", "characters", "members", "soldier"),
        ("andromedas_edge", "factions", "members", "space_pirates"),
        ("andromedas_edge", "genesis", "members", "quasars"),
    ],
)
def test_the_form_offers_the_rows_that_an_option_takes(game, option, part, id_):
    assert id_ in offered(game, option, part)


def test_the_form_offers_every_row_when_the_message_lists_only_some(monkeypatch):
    monkeypatch.setattr(errors, "_MOST_LISTED", 1)
    bosses = offered("boss_battle", "boss", "choices")
    assert len(bosses.keys() - {None}) == 3 and "guardian" not in bosses


def test_an_unknown_name_keeps_its_valid_ones_between_processes():
    with pytest.raises(mg.InputError) as caught:
        mg.make("boss_battle", boss="bone_regnet")
    sent = pickle.loads(pickle.dumps(caught.value))
    assert "bone_regent" in sent.valid
    assert str(sent).startswith("unknown boss 'bone_regnet'. Did you mean 'bone_regent'?")


@pytest.mark.parametrize(
    ("game", "options", "latest", "fitted"),
    [
        ("nemesis", {"players": 4, "mode": "solo"}, "mode", {"mode": "solo"}),
        ("nemesis", {"players": 1}, "players", {"players": 1, "mode": "solo"}),
        ("nemesis", {"players": 4, "mode": "solo"}, "players", {"players": 4}),
    ],
)
def test_the_option_set_last_has_its_way(game, options, latest, fitted):
    form = Lobby().form(game, options, latest)
    assert (form["problem"], form["options"]) == ("", fitted)
    assert "to fit" in form["adjusted"]
    assert Lobby().form(game, options)["problem"]


@pytest.mark.parametrize("game", ["andromedas_edge", "boss_battle", "endogenesis"])
def test_difficulties_and_levels_come_early_and_in_order(game):
    form = Lobby().form(game, {})
    early = {field["name"]: dict(field["choices"]) for field in form["fields"][:3]}
    assert list(early["difficulty"]) == ["easy", "normal", "hard"]
    levels = form["seats"][0]["opponents"][1:6]
    assert [level["spec"] for level in levels] == [f"level:{n}" for n in range(1, 6)]
    assert len({level["meaning"] for level in levels} - {""}) == 5
