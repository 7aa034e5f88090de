"""All that the parts of the scene draw from: the view, what may be told of it, and the open page."""

from dataclasses import dataclass, replace
from functools import cached_property

from p2pliar.games.lair.moves import CardMove
from p2pliar.games.lair.view import LairView
from ui.present.cast import CastList
from ui.present.lair.cards import contradicts, own_note, partner_place
from ui.present.lair.knowledge import Knowledge
from ui.present.lair.notebook import NotebookTab
from ui.window.kit.actions import Choose, Remember
from ui.window.scene import SceneInput
from ui.window.scenes.seating import cast_of


@dataclass(frozen=True)
class Bookmark:
    """All that the scene remembers."""

    tab: NotebookTab | None = None
    """None while the notebook is shut."""
    page: int = 0
    near: int = 0
    """Whose chair an onlooker stands behind."""


@dataclass(frozen=True)
class Reading:
    sitting: SceneInput
    view: LairView

    @cached_property
    def bookmark(self) -> Bookmark:
        return self.sitting.local if isinstance(self.sitting.local, Bookmark) else Bookmark()

    def turning_to(self, tab: NotebookTab | None, page: int = 0) -> Remember:
        return Remember(replace(self.bookmark, tab=tab, page=page))

    @property
    def near(self) -> int:
        return self.bookmark.near if self.view.you is None else self.view.you

    @cached_property
    def known(self) -> Knowledge:
        return Knowledge(self.view, self.sitting.hints or self.sitting.replay)

    @cached_property
    def cast(self) -> CastList:
        return cast_of(self.sitting)

    def tip(self, card: str) -> str:
        known, note = self.known, self.sitting.notes.get(card, "")
        lines = (contradicts(known, card), partner_place(known, self.cast, card), own_note(note))
        return "\n".join(filter(None, lines))

    @cached_property
    def choices(self) -> dict[str, Choose]:
        """By card, for a prompt that is answered with one."""
        return {move.card: Choose(move) for move in self.sitting.moves if isinstance(move, CardMove)}
