import pytest

import meeplegym as mg
from meeplegym.table.lobby import _ids


@pytest.mark.parametrize(
    ("game", "option", "is_list", "offered"),
    [
        ("boss_battle", "boss", False, "bone_regent"),
        ("boss_battle", "heroes", True, "guardian"),
        ("nemesis", "characters", True, "soldier"),
        ("andromedas_edge", "factions", True, "space_pirates"),
    ],
)
def test_the_form_offers_the_rows_that_an_option_takes(game, option, is_list, offered):
    assert offered in dict(_ids(mg.make(game).setup, option, is_list))
