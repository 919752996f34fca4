"""standard-1 is the standard pack of version 0.1 for good, and standard-2 keeps its layout."""

import gymnasium
import pytest

import meeplegym as mg
from meeplegym.envs.core.packs.patch import numbers
from meeplegym.envs.packfiles.export import export_pack
from meeplegym.envs.registry import find_game
from meeplegym.envs.runtime.pack_check import differences
from meeplegym.envs.runtime.setup import Setup

RELEASED = {
    "andromedas_edge": "3d15c77c3d20fda4",
    "boss_battle": "7a11859e8ec53abb",
    "endogenesis": "8369f6c52ae46c09",
    "nemesis": "d344b256fb780b1b",
}
GAMES = pytest.mark.parametrize("game", RELEASED)


def pack(game, content=None):
    return Setup(find_game(game), content).pack


@GAMES
def test_the_first_revision_has_its_released_hash(game):
    assert pack(game, "standard-1").hash == RELEASED[game]


@GAMES
def test_the_second_is_the_default_and_keeps_every_row_and_patch_path(game):
    first, second = pack(game, "standard-1"), pack(game, "standard-2")
    assert second.hash == pack(game).hash
    for table, ids in first.ids.items():
        assert not ids or list(second.ids[table]) == list(ids)
    assert set(numbers(first)) <= set(numbers(second))


@GAMES
@pytest.mark.parametrize(
    ("typed", "meant"),
    [("standard", "standard-1"), ("standard-1", "standard-1"), (" Standard 2", "standard-2")],
)
def test_a_pack_extends_the_revision_that_it_names(game, typed, meant, tmp_path):
    (tmp_path / "pack.toml").write_text(f'extends = "{typed}"')
    own = pack(game, tmp_path)
    assert own.hash == pack(game, meant).hash
    assert not any(differences(own).values())


@GAMES
def test_a_blank_export_names_the_default_and_a_whole_one_stays_what_it_was(game, tmp_path):
    export_pack(pack(game), tmp_path / "blank", blank=True)
    assert 'extends = "standard-2"' in (tmp_path / "blank" / "pack.toml").read_text()
    export_pack(pack(game, "standard-1"), tmp_path / "whole")
    assert pack(game, tmp_path / "whole").hash == RELEASED[game]


def test_a_folder_with_a_revisions_name_is_still_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "standard-1").mkdir()
    (tmp_path / "standard-1" / "pack.toml").write_text('extends = "standard"\nsettings.rounds = 3')
    with pytest.warns(UserWarning, match="in place of the standard pack"):
        assert pack("boss_battle", "standard-1").settings.rounds == 3


@GAMES
@pytest.mark.parametrize(("version", "revision"), [("v0", "standard-1"), ("v1", "standard-2")])
def test_a_registry_id_names_its_revision(game, version, revision):
    given = gymnasium.spec(f"meeplegym/{game}-{version}").kwargs
    assert mg.make(**given).setup.pack.hash == pack(game, revision).hash
