"""The one kind of error that is shown to a person as it stands."""


class Refusal(Exception):
    """Something was not done. `code` is for programs; the message is a plain sentence."""

    def __init__(self, code: str, message: str) -> None:
        # Both go to the base class so that a refusal survives the trip from a worker process.
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
