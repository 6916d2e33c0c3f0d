"""The ways in which a journal cannot be read or written."""

from dealer_assist.game.refusal import Refusal
from dealer_assist.text import N_, _


class JournalFault(Refusal):
    CODE = ""
    MESSAGE = ""

    def __init__(self, cause: str) -> None:
        super().__init__(self.CODE, _(self.MESSAGE).format(cause=cause))
        self.cause = cause
        self.args = (cause,)


class Damaged(JournalFault):
    """The cause is a whole sentence."""

    CODE = "damaged"
    MESSAGE = N_(
        "The journal is damaged. {cause} Keep the file as it is, and have a manager check it."
    )


class Unreadable(Damaged):
    """SQLite cannot read the file, or part of it. What is left can be salvaged."""


class NewerFormat(JournalFault):
    """The cause names what this program does not know."""

    CODE = "newer_format"
    MESSAGE = N_("A newer Dealer Assist wrote this journal ({cause}). Update the program.")


class WriteFailed(JournalFault):
    """The cause is whole sentences, which also say what to do."""

    CODE = "write_failed"
    MESSAGE = N_("Nothing more can be recorded. {cause}")


class InUse(JournalFault):
    """The cause is the journal's path."""

    CODE = "in_use"
    MESSAGE = N_(
        "Another copy of Dealer Assist is already writing to {cause}. Use that one, or close it."
    )
