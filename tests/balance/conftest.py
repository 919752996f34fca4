import pytest

PLAIN_CARDS = 11


@pytest.fixture
def pack(tmp_path):
    """Writes a duel pack of identical cards, and any further rows. Seats are even at 12 and 13."""

    def write(*rows, name="pack", health=(12, 13)):
        folder = tmp_path / name
        folder.mkdir()
        (folder / "pack.toml").write_text(
            'format = 1\ngame = "duel"\n[settings]\n'
            f"health = {list(health)}\nhand_size = 3\nturn_limit = 40\n"
        )
        plain = (f"plain_{n},Plain {n},2,attack,damage(2)" for n in range(PLAIN_CARDS))
        lines = ["id,name,copies,kind,effect", *plain, *rows]
        (folder / "cards.csv").write_text("\n".join(lines) + "\n", encoding="utf-8")
        return folder

    return write
