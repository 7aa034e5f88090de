"""The one way in which a verifier says no."""


class Invalid(ValueError):
    """Bytes from outside failed a check. The message is a short reason that holds no secret."""


def require(condition: bool, reason: str) -> None:
    """Every verification check is one call of this, so that each can be found and tested alone."""
    if not condition:
        raise Invalid(reason)
