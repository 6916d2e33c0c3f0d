"""A second person's approval of something irregular."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from dealer_assist.game.events import Approved
from dealer_assist.game.plan import Need
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Person
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials, Station
from dealer_assist.services.typed_text import LONGEST_NOTE, optional, required
from dealer_assist.text import _


@dataclass(frozen=True, slots=True)
class Approval:
    by: Credentials
    reason: str = ""


class ApprovalNeeded(Refusal):
    """Nothing was recorded. Ask, and repeat the command with an `Approval`."""

    def __init__(self, needs: Sequence[Need]) -> None:
        sentences = [*(need.detail for need in needs), _("A supervisor must approve.")]
        super().__init__("approval_needed", " ".join(sentences))
        self.needs = tuple(needs)


def check_not_own_hand(person: Person, dealers: Collection[str]) -> None:
    if person.id in dealers:
        text = _("{name} dealt this hand, so someone else must decide.")
        raise Refusal("own_hand", text.format(name=person.name))


def second_person(
    station: Station, first: Person, who: Credentials | None, may: Permission = Permission.APPROVE
) -> Person:
    """Someone other than `first`, who has given their own PIN."""
    if who is None:
        raise Refusal("second_person", _("A second person must check this, and give their PIN."))
    second = station.require(may, who)
    if second.id == first.id:
        text = _("The second person must be someone other than {name}.")
        raise Refusal("same_person", text.format(name=first.name))
    return second


def approved_events(
    station: Station, needs: Sequence[Need], approval: Approval | None, dealers: Collection[str]
) -> list[Approved]:
    if not needs:
        return []
    if approval is None:
        raise ApprovalNeeded(needs)
    reason = optional(approval.reason, LONGEST_NOTE)
    if any(need.wants_reason for need in needs):
        required(reason, _("Enter the reason."), LONGEST_NOTE)
    approver = station.require(Permission.APPROVE, approval.by)
    check_not_own_hand(approver, dealers)
    return [Approved(need.matter, approver.id, reason, need.box) for need in needs]
