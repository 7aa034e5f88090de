"""What is remembered from one launch to the next."""

from dataclasses import dataclass

from p2pliar.client.house_rules import HouseRules


@dataclass(frozen=True)
class Settings:
    name: str = ""
    muted: bool = False
    reduced_motion: bool = False
    tutorials_seen: tuple[str, ...] = ()
    last_game: str = "lair"
    bot_level: str = "casual"
    bot_pause_ms: int = 900
    window_size: tuple[int, ...] = ()
    tips_seen: tuple[str, ...] = ()
    """Single tips, such as "lair/play", and the games whose tips were turned off."""
    text_size: str = "normal"
    high_contrast: bool = False
    language: str = ""
    """Empty for the system's."""
    house_rules: tuple[HouseRules, ...] = ()
