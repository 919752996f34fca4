"""Whose view is being drawn, and the short words that all parts of the picture share."""

from meeplegym.envs.andromedas_edge.actions import PLACE
from meeplegym.envs.andromedas_edge.goods import Goods, describe
from meeplegym.envs.andromedas_edge.names import HULL_OF, Hull, Slot, Track
from meeplegym.envs.andromedas_edge.state import State
from meeplegym.envs.andromedas_edge.tables import MODULES, MOONS
from meeplegym.envs.andromedas_edge.view import sees_secrets
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import words
from meeplegym.envs.drawing import palette
from meeplegym.envs.drawing.pieces import Face
from meeplegym.envs.drawing.sight import SightBase

TRACK_COLOURS = {
    Track.SCIENCE: palette.BLUE,
    Track.INDUSTRY: palette.ORANGE,
    Track.COMMERCE: palette.OCHRE,
    Track.CIVILIZATION: palette.GREEN,
    Track.SUPREMACY: palette.RED,
}
_SHORT = {"nanocarbon": "nano", "titanium": "Ti", " of any resource": " any"}


def short(text: str) -> str:
    for long, brief in _SHORT.items():
        text = text.replace(long, brief).replace(long.capitalize(), brief)
    return text


def moon_name(pack: Pack, moon: int) -> str:
    return short(pack[MOONS][moon].name.lower()).replace(" and ", "+").replace("vp", "VP")


def price(goods: Goods) -> str:
    parts = short(describe(goods)).split(", ")
    return "+".join(part.removeprefix("1 ") for part in parts)


class Sight(SightBase[State]):
    @property
    def focus(self) -> int:
        """The seat whose station is drawn in full, and whose actions the picture names."""
        return next(s for s in (self.seat, self.state.flow.seat, self.state.active) if s != NONE)

    def sees(self, other: int) -> bool:
        return sees_secrets(self.setup.content, self.seat, other)

    def picks_ship(self, other: int, ship: int) -> list[str]:
        if other != self.focus:
            return []
        if HULL_OF[ship] != Hull.TRANSPORT:
            return [f"ship:{Hull(HULL_OF[ship]).name.lower()}"]
        place, labels = self.state.players[other].places[ship], PLACE.labels(self.pack)
        return [f"transport:{labels[place]}"] if place < len(labels) else []

    def module(self, module: int) -> Face:
        row = self.pack[MODULES][module]
        rules = [in_words(script, self.pack) for script in (row.effect, row.scoring) if script]
        rules += [f"{words(row.slot).capitalize()} slot, {row.slot_vp} VP."] * (
            row.slot != Slot.NONE
        )
        halves = f"Half slots: {row.left_vp} VP on the left, {row.right_vp} VP on the right."
        more = halves * bool(row.left_vp or row.right_vp)
        return Face(row.name, "", " ".join(rules), TRACK_COLOURS[row.row], more=more)

    def picks_module(self, module: int) -> list[str]:
        return [f"module:{self.pack[MODULES][module].id}"]
