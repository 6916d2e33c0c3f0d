"""What is waiting for a manager, and the hand that each matter leads to."""

from collections.abc import Iterator, Mapping
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

from dealer_assist.analysis.protection.deck_in_play import missing_now
from dealer_assist.floor.findings import floor_findings
from dealer_assist.game import events as ev
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.closed_days import Closing, closed_days
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.index import Flag
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.cases import Cases, DisputeNumber
from dealer_assist.queries.player_days import PlayerDays
from dealer_assist.queries.records import Records
from dealer_assist.queries.rounds import flagged_rounds, round_row
from dealer_assist.queries.slips import SlipUse, slips_of
from dealer_assist.queries.table_histories import review_notes
from dealer_assist.statements.chip_matters import ChipMatter, large_gaps, slips_used_twice
from dealer_assist.text import _, pgettext
from dealer_assist.text.phrases import hand_place, round_place


class Concern(StrEnum):
    """The gravest first."""

    INTEGRITY = auto()
    DECK = auto()
    FLAG = auto()
    DISPUTE = auto()
    RULING = auto()
    REGULATOR = auto()
    PAYMENT = auto()
    CHIPS = auto()
    THRESHOLD = auto()
    REOPENED = auto()
    FLOOR = auto()
    VOID = auto()

    @property
    def label(self) -> str:
        return {
            Concern.INTEGRITY: _("Integrity"),
            Concern.DECK: _("Check the deck"),
            Concern.FLAG: pgettext("concern", "Flagged"),
            Concern.DISPUTE: _("Open dispute"),
            Concern.RULING: _("Rule again"),
            Concern.REGULATOR: _("Regulator"),
            Concern.PAYMENT: _("Wrong payment"),
            Concern.CHIPS: _("Chips"),
            Concern.THRESHOLD: _("Daily threshold"),
            Concern.REOPENED: _("Day reopened"),
            Concern.FLOOR: _("Floor"),
            Concern.VOID: pgettext("concern", "Void"),
        }[self]


class Attention(NamedTuple):
    concern: Concern
    text: str
    at_ms: int | None = None
    hand: tuple[str, int, int | None] | None = None
    """Journal id, round, and box if it is about one."""
    dispute: DisputeNumber | None = None
    chips: ChipMatter | None = None


def needs_attention(
    records: Records,
    cases: Cases,
    day: date,
    now_ms: int,
    closed: Mapping[str, Closing] | None = None,
) -> list[Attention]:
    """Voids, decks and thresholds are those of `day`. All else stays until it is dealt with."""
    found = [*_disputes(records, cases, now_ms), *_payments(records, cases)]
    chips: list[ChipMatter] = []
    slips: list[SlipUse] = []
    players = PlayerDays()
    for table in records.tables:
        try:
            found += [*_flags(table, cases), *_rulings(table, cases)]
            found += [*_voids(table, day), *_deck(table, day)]
            chips += large_gaps(table, records.house)
            slips += slips_of(table)
            if records.house.settings.player_threshold:
                players.add_day(table, cases, day)
        except Refusal as refusal:
            found.append(Attention(Concern.INTEGRITY, f"{table.name}: {refusal}"))
    found += _unreviewed(records, [*chips, *slips_used_twice(slips, records.house)])
    found += _past_threshold(records, players)
    for journal in records.journals:
        if journal.damage:
            text = _("Only the sound part of {journal} can be read. {cause}")
            text = text.format(journal=journal.title, cause=journal.damage)
            found.append(Attention(Concern.INTEGRITY, text))
    closings = (closed_days(records, cases) if closed is None else closed).values()
    found += [Attention(Concern.REOPENED, c.why_reopened) for c in closings if not c.stands]
    found += [Attention(Concern.FLOOR, item.text) for item in floor_findings(records, now_ms)]
    return sorted(found, key=lambda item: (list(Concern).index(item.concern), -(item.at_ms or 0)))


def _unreviewed(records: Records, matters: list[ChipMatter]) -> Iterator[Attention]:
    reviewed = review_notes(records)
    for matter in (matter for matter in matters if matter.key not in reviewed):
        yield Attention(Concern.CHIPS, f"{matter.where}: {matter.text}", matter.at_ms, chips=matter)


def _past_threshold(records: Records, players: PlayerDays) -> Iterator[Attention]:
    for passed in players.past(records.house.settings.player_threshold):
        text = _("{player} has won {amount} in this gaming day.")
        if passed.result < 0:
            text = _("{player} has lost {amount} in this gaming day.")
        amount = records.house.rules.currency.text(abs(passed.result))
        text = text.format(player=passed.name, amount=amount)
        yield Attention(Concern.THRESHOLD, text, *passed.latest)


def _disputes(records: Records, cases: Cases, now_ms: int) -> Iterator[Attention]:
    for number, dispute in cases.disputes.items():
        at_ms, _opener, opened = dispute.opened
        if dispute.is_open:
            text = _("No. {number}, {player}: {claim}")
            text = text.format(number=number, player=opened.player, claim=opened.claim)
            yield Attention(Concern.DISPUTE, text, at_ms, dispute=number)
        if dispute.must_notify(records.house.settings, now_ms):
            text = _("No. {number}, {player}: the regulator must be told")
            text = text.format(number=number, player=opened.player)
            yield Attention(Concern.REGULATOR, text, at_ms, dispute=number)


def _rulings(table: Journal, cases: Cases) -> Iterator[Attention]:
    for box in cases.decided_boxes(table):
        if dispute := cases.outdated_ruling(HandRef(table.id, box.round, box.box), box.computed):
            at_ms, _opener, opened = dispute.opened
            text = _("No. {number}, {player}: the hand was corrected after the ruling")
            text = text.format(number=dispute.number, player=opened.player)
            yield Attention(Concern.RULING, text, at_ms, dispute=dispute.number)


def _payments(records: Records, cases: Cases) -> Iterator[Attention]:
    for difference in cases.open_differences():
        hand, excess = difference.hand, difference.unresolved
        table = records.journal(hand.journal)
        if played := round_row(table, hand.round):
            money = table.rules(played.rules).currency.column(abs(excess))
            what = _("overpaid by {amount}") if excess > 0 else _("underpaid by {amount}")
            what = what.format(amount=money)
            yield _about(Concern.PAYMENT, table, hand.round, hand.box, what, played.began_ms)


def _flags(table: Journal, cases: Cases) -> Iterator[Attention]:
    for played in flagged_rounds(table, Flag.DISPUTED):
        for box, at_ms in cases.waiting_flags(table, played.round).items():
            what = _("disputed at the table")
            yield _about(Concern.FLAG, table, played.round, box, what, at_ms)


def _deck(table: Journal, day: date) -> Iterator[Attention]:
    for finding in missing_now(table, day):
        yield Attention(Concern.DECK, finding.sentence)


def _voids(table: Journal, day: date) -> Iterator[Attention]:
    for played in flagged_rounds(table, Flag.VOID, day):
        number, log = played.round, table.round(played.round)
        state = log.state
        if state.void_cause:
            what = state.void_cause.label.lower()
            yield _about(Concern.VOID, table, number, None, what, log.began_ms)
            continue
        voidings = (entry.event for entry in log.entries if isinstance(entry.event, ev.BoxVoided))
        causes = {voiding.box: voiding.cause.label.lower() for voiding in voidings}
        for box in (box.number for box in state.boxes if box.void):
            what = causes.get(box) or pgettext("hand", "void")
            yield _about(Concern.VOID, table, number, box, what, log.began_ms)


def _about(
    concern: Concern, table: Journal, number: int, box: int | None, what: str, at_ms: int
) -> Attention:
    place = hand_place(table.name, number, box) if box else round_place(table.name, number)
    return Attention(concern, f"{place}: {what}", at_ms, (table.id, number, box))
