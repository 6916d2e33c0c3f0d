"""The one gate for all that numbers a dispute, rules or moves money after a hand is paid."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import NamedTuple

from dealer_assist.floor.findings import uncounted_rulings
from dealer_assist.floor.share import share_of
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.events.floor import RulingDeskChosen
from dealer_assist.queries.authority import ruling_desk
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.queries.ruling_faults import doubt_about
from dealer_assist.queries.table_histories import HistoryState, floor_desks
from dealer_assist.services.floor.turns import Turn
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials, Station
from dealer_assist.text import _
from dealer_assist.text.phrases import desk_name


class Deciding(NamedTuple):
    records: Records
    dispute_number: int
    """0 if none was asked for."""


@contextmanager
def deciding(station: Station, hand: HandRef, *, numbering: bool = False) -> Iterator[Deciding]:
    """Decide from the records that this gives, and write the decision, all inside it.

    `numbering` says that a dispute is to be given its number. A table passes unasked, since it
    must be able to put a payment right with no network.

    Check PINs before it. A server's reservation takes the desk's next entry to be the decision.
    """
    is_desk, share = station.journal.is_desk, share_of(station.terminal, station.folder)
    with ExitStack() as stack:
        turn = None
        if is_desk and share and share.server and not share.only_appends:
            turn = stack.enter_context(closing(Turn(station, share.server, hand)))
            turn.catch_up()
        records = stack.enter_context(Records(station.folder, salvage=True))
        if is_desk:
            check_rules_here(station, records)
        number = Cases(records.journals).next_number if numbering else 0
        yield Deciding(records, turn.reserve(records, number) if turn else number)


def check_rules_here(station: Station, records: Records) -> None:
    if not station.journal.is_desk:
        raise Refusal("only_reads", _("Disputes and rulings are written at the desk."))
    if reason := why_only_reads(station, records):
        raise Refusal("only_reads", reason)


def check_nothing_lost(records: Records, cases: Cases, hand: HandRef) -> None:
    """No chips move on a hand until a manager has looked into what is missing about it."""
    is_doubtful = hand in cases.decided_elsewhere or hand in cases.astray
    if is_doubtful and (fault := doubt_about(records, hand)):
        text = _("{finding} A manager must review this under Floor first.")
        raise Refusal("unreviewed", text.format(finding=fault.text))


def why_only_reads(station: Station, records: Records) -> str:
    """Empty if this desk rules."""
    if (ruling := sole_ruling_desk(station, records)) not in ("", station.journal.id):
        text = _("This desk only reads. Disputes, rulings and payments belong to {desk}.")
        return text.format(desk=desk_name(ruling))
    if (share := share_of(station.terminal, station.folder)) and share.only_appends:
        return _("This desk only reads, because its login for the server is a table's.")
    if uncounted := uncounted_rulings(records):
        text = _("This desk only reads until a manager deals with this under Floor. {finding}")
        return text.format(finding=uncounted[0])
    return ""


def sole_ruling_desk(station: Station, records: Records) -> str:
    """Its journal's id. Empty where every accepted desk may rule."""
    return "" if station.terminal.server else ruling_desk(records).desk


def choose_ruling_desk(
    station: Station, records: Records, desk_id: str, who: Credentials | None = None
) -> None:
    """Hand the role to an accepted desk or, given this desk's own id, take it over.

    The other desk learns of a hand-over from this journal, so it then has every ruling before it.
    """
    manager = station.require(Permission.MANAGE, who)
    ruling, desks = ruling_desk(records), floor_desks(records)
    if desk_id == ruling.desk:
        raise Refusal("no_change", _("{desk} already rules.").format(desk=desk_name(desk_id)))
    if desk_id != station.journal.id:
        check_rules_here(station, records)
        if not any(desk.id == desk_id and desk.state is HistoryState.ACCEPTED for desk in desks):
            raise Refusal("not_accepted", _("Only an accepted desk can be given the role."))
    others = tuple(sorted({desk.id for desk in desks} - {desk_id}))
    station.record(RulingDeskChosen(desk_id, ruling.term + 1, others), by=manager)
