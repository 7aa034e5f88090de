"""Remembers where each group was, and says where it is now on its way to where it belongs."""

from dataclasses import dataclass

from ui.window.kit.elements import Group
from ui.window.kit.geometry import Rect

GLIDE_SECONDS = 0.34


@dataclass(frozen=True, slots=True)
class Pose:
    rect: Rect
    opacity: float
    tilt: float


@dataclass(frozen=True, slots=True)
class _Glide:
    start: Pose
    end: Pose
    begins: float

    def at(self, now: float) -> Pose:
        progress = max(0, now - self.begins) / GLIDE_SECONDS
        if progress >= 1 or self.start == self.end:
            return self.end
        share = 1 - (1 - progress) ** 3
        return Pose(
            self.start.rect.towards(self.end.rect, share),
            self.start.opacity + (self.end.opacity - self.start.opacity) * share,
            self.start.tilt + (self.end.tilt - self.start.tilt) * share,
        )


class Motion:
    def __init__(self) -> None:
        self._before: dict[str, _Glide] = {}
        self._glides: dict[str, _Glide] = {}
        self._now: float | None = None
        self.moving = False

    def begin_frame(self, now: float | None) -> None:
        """With no time, everything is at rest."""
        self._before, self._glides, self._now, self.moving = self._glides, {}, now, False

    def pose(self, group: Group) -> Pose:
        end = Pose(group.rect, group.opacity, group.tilt)
        if self._now is None:
            self._glides[group.key] = _Glide(end, end, 0)
            return end
        glide = self._glides.get(group.key) or self._before.get(group.key)
        if glide is None:
            glide = _Glide(_entrance(group), end, self._now + group.delay)
        elif glide.end != end:
            if group.key in self._glides:
                return end
            glide = _Glide(glide.at(self._now), end, self._now + group.delay)
        self._glides[group.key] = glide
        pose = glide.at(self._now)
        self.moving |= pose != end
        return pose


def _entrance(group: Group) -> Pose:
    rect = group.origin or group.rect
    if group.enter == "pop":
        rect = rect.centred(rect.width * 0.7, rect.height * 0.7)
    return Pose(rect, group.opacity if group.enter == "none" else 0, group.tilt)
