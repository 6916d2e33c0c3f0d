"""The ways in which a journal cannot be read or written."""

from dealer_assist.game.refusal import Refusal


class JournalFault(Refusal):
    CODE = ""
    MESSAGE = "{}"

    def __init__(self, cause: str) -> None:
        super().__init__(self.CODE, self.MESSAGE.format(cause))
        self.cause = cause
        self.args = (cause,)


class Damaged(JournalFault):
    CODE = "damaged"
    MESSAGE = "The journal is damaged: {}. Keep the file as it is, and have a manager check it."


class Unreadable(Damaged):
    """SQLite cannot read the file, or part of it. What is left can be salvaged."""


class NewerFormat(JournalFault):
    CODE = "newer_format"
    MESSAGE = "A newer Dealer Assist wrote this journal ({}). Update the program."


class WriteFailed(JournalFault):
    CODE = "write_failed"
    MESSAGE = "Nothing more can be recorded: {}."


class InUse(JournalFault):
    CODE = "in_use"
    MESSAGE = "Another copy of Dealer Assist is already writing to {}. Use that one, or close it."
