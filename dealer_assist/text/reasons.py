"""The reasons that are picked from a list. A journal holds the code, and each reader sees words."""

from enum import StrEnum

from dealer_assist.text.language import N_, _


class UsualReason(StrEnum):
    """The codes are the English that format 1 stored, so they must never be reworded."""

    ENTERED_WRONGLY = N_("Entered wrongly")
    CHECKED_ON_CAMERA = N_("Checked on camera")
    SEEN_BY_SUPERVISOR = N_("Seen by the supervisor")
    NOTICED_AFTER_DEAL = N_("Noticed after the deal")
    ALLOWED_BY_MANAGER = N_("Allowed by the manager")
    TOO_FEW_CARDS = N_("Too few cards left")
    MANAGERS_DECISION = N_("Manager's decision")
    SWEPT_EARLY = N_("Swept before it was entered")
    DEALERS_ERROR = N_("Dealer's error")
    PLAYERS_ERROR = N_("Player's error")
    DAMAGED_CARD = N_("Damaged card")
    TERMINAL_OFF = N_("The terminal was off")
    TABLE_BUSY = N_("The table was too busy")
    PLAYED_ON_PAPER = N_("Played on paper")
    COUNTED_AGAIN = N_("Counted again")
    CHECKED_AGAINST_SLIPS = N_("Checked against the slips")
    AGREED_WITH_PLAYER = N_("Agreed with the player")
    PLAYER_LEFT = N_("The player has left")


_CODES = frozenset(UsualReason)


def is_usual_reason(stored: str) -> bool:
    return stored in _CODES


def reason_text(stored: str) -> str:
    """A reason that someone typed stays as it was typed."""
    return _(stored) if is_usual_reason(stored) else stored
