"""The names of the flags that a round or a hand may carry."""

from dealer_assist.journal.index import Flag
from dealer_assist.text import _, pgettext


def flag_labels() -> dict[Flag, str]:
    return {
        Flag.DISPUTED: _("Disputed"),
        Flag.DISPUTE_WITHDRAWN: _("Flag withdrawn"),
        Flag.VOID: pgettext("hand found", "Void"),
        Flag.PAID_DIFFERENTLY: _("Paid differently"),
        Flag.CORRECTED: _("Corrected"),
        Flag.LATE_EDIT: _("Late edit"),
        Flag.CAMERA_OVERRIDDEN: _("Camera overridden"),
        Flag.OUTSIDE_LIMITS: _("Outside limits"),
        Flag.LARGE_WIN: _("Large win"),
        Flag.JACKPOT_WIN: _("Jackpot win"),
        Flag.ENTERED_LATER: _("Entered later"),
        Flag.CARDS_NOT_RECORDED: _("Cards not recorded"),
        Flag.UNFINISHED: _("Closed unfinished"),
        Flag.SHORT_DECK: _("Short deck"),
        Flag.APPROVED: _("Approved"),
    }
