"""The one error that front ends show as it stands."""


class UserError(Exception):
    """A sentence with the cause and the next step, and the exit code that goes with it."""

    def __init__(self, sentence: str, exit_code: int = 2) -> None:
        super().__init__(sentence)
        self.exit_code = exit_code
