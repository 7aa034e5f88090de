"""Clocks and chances."""

import math

from ui.present.language import _

QUIET_SECONDS = 2
"""A shorter wait is not worth a clock."""


def duration(seconds: float) -> str:
    minutes, rest = divmod(max(0, int(seconds)), 60)
    return f"{minutes}:{rest:02}"


def countdown(deadline: float | None, now: float) -> str:
    """Rounded up, so that it never shows no time while there is some. Empty once there is none."""
    return duration(math.ceil(deadline - now)) if deadline is not None and deadline > now else ""


def time_left(deadline: float | None, now: float) -> str:
    left = countdown(deadline, now)
    return _("{time} left").format(time=left) if left else ""


def time_waited(since: float, now: float) -> str:
    return duration(now - since) if now - since >= QUIET_SECONDS else ""


def percent(chance: float) -> str:
    """Only a certainty is rounded to 0% or 100%."""
    if 0 < chance < 0.01:
        return _("<1%")
    return _(">99%") if 0.99 < chance < 1 else _("{number}%").format(number=round(100 * chance))
