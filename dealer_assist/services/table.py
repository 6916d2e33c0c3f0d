"""The dealer's commands. Each is on disk when its call returns."""

from typing import NamedTuple

from dealer_assist import __version__
from dealer_assist.game import commands as do
from dealer_assist.game.decide import decide
from dealer_assist.game.events import ApprovalKind, RoundStarted, VoidCause
from dealer_assist.game.evolve import evolve
from dealer_assist.game.history import plan_undo
from dealer_assist.game.plan import Need, Plan
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.journal.codec import Event
from dealer_assist.journal.events.camera import CameraSaved, PicturesLost
from dealer_assist.journal.events.cases import DecidedAtDesk
from dealer_assist.journal.events.house import (
    CardCodesLoaded,
    Person,
    ProgramStarted,
    ProgramStopped,
)
from dealer_assist.journal.events.shifts import DealerChanged, DeckChanged, RoundsUnrecorded
from dealer_assist.journal.faults import JournalFault
from dealer_assist.journal.kept_files import KeptFiles
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.journal.writer import new_command_id
from dealer_assist.queries.boxes import players_since
from dealer_assist.queries.rounds import dealt_here
from dealer_assist.services.approval import Approval, approved_events
from dealer_assist.services.camera import camera_of
from dealer_assist.services.permissions import Permission
from dealer_assist.services.readings import Reading, unwritten_pictures, with_reading
from dealer_assist.services.shifts import Shifts
from dealer_assist.services.station import Credentials, Station
from dealer_assist.text import _
from dealer_assist.text.amounts import count_text

TableCommand = do.Command | do.Undo
_ROUNDS_OF_PLAYERS = 200
_MOST_UNRECORDED = 2000


class _Write(NamedTuple):
    actor: str
    log: RoundLog
    events: list[Event]
    command_id: bytes


class Table:
    def __init__(self, station: Station) -> None:
        self.station = station
        self.shifts = Shifts(station)
        self._journal = station.journal
        self._files = KeptFiles(station.folder)
        self._unwritten: _Write | None = None
        self.stopped: JournalFault | None = None
        """Why play is stopped, until `resume` succeeds."""
        self.log: RoundLog | None = None
        """The open round, or else the last one dealt here."""
        self.reload()

    def reload(self) -> None:
        """Take the round in hand from the journal again."""
        # Read even if a round is open: the first query loads sqlite-utils, and no key should wait.
        last = next(iter(self.recent(1)), None)
        self.log = self._journal.open_round() or last

    def announce_start(self) -> bool:
        """Record that the window opened, and say whether the last one ended without closing."""
        started, stopped = map(self._journal.last_entry, (ProgramStarted, ProgramStopped))
        after_crash = started is not None and (stopped is None or stopped.seq < started.seq)
        self.station.record(ProgramStarted(__version__, after_crash))
        # No key waits for a picture to reach the disk, so a power cut can take the last ones.
        latest = [*self.recent(1), self._journal.open_round()] if after_crash else []
        if lost := unwritten_pictures(filter(None, latest), self._files):
            self.station.record(PicturesLost(lost))
        return after_crash

    def announce_stop(self) -> None:
        self.station.record(ProgramStopped())

    @property
    def in_round(self) -> bool:
        return self.log is not None and not self.log.state.closed

    @property
    def next_number(self) -> int:
        return self._journal.last_round() + 1

    def recent(self, count: int) -> list[RoundLog]:
        """The last finished rounds dealt here, newest first."""
        return [self._journal.round(n) for n in dealt_here(self._journal, count)]

    def is_left_to_desk(self, number: int) -> bool:
        """Whether a desk elsewhere has decided a hand of this round, and so keeps its account."""
        return any(note.hand.round == number for note in self._journal.events(DecidedAtDesk))

    def recent_players(self) -> list[str]:
        """Names from the last rounds, newest first."""
        return players_since(self._journal, self.next_number - _ROUNDS_OF_PLAYERS)

    @property
    def camera(self) -> CameraSaved:
        return camera_of(self.station)

    @property
    def card_codes(self) -> dict[str, str]:
        loaded = self._journal.last(CardCodesLoaded)
        return loaded.codes if loaded else {}

    def check(self, command: TableCommand, number: int | None = None) -> Plan:
        """What `do` would record, and what needs approval; or its `Refusal`. Writes nothing."""
        self.station.require(Permission.DEAL)
        if self.stopped:
            raise self.stopped
        log, _opening = self._target(command, number)
        return _plan(log, command)

    def can(self, command: TableCommand, number: int | None = None) -> bool:
        try:
            self.check(command, number)
        except Refusal:
            return False
        return True

    def do(
        self,
        command: TableCommand,
        approval: Approval | None = None,
        number: int | None = None,
        reading: Reading | None = None,
    ) -> RoundLog:
        """Run a command on the round in hand, or on round `number`. Stakes begin a new round."""
        if self.stopped:
            raise self.stopped
        if self._begins_round(command, number):
            self.station.sync_house()
        dealer = self.station.require(Permission.DEAL)
        log, opening = self._target(command, number)
        plan = _plan(log, command)
        approvals = approved_events(self.station, plan.needs, approval, {dealer.id, *log.dealers})
        events = with_reading(plan.events, reading, self._files) if reading else plan.events
        return self._write(
            _Write(dealer.id, log, [*opening, *approvals, *events], new_command_id())
        )

    def note_gap(self, rounds: int | None, approval: Approval) -> None:
        """Rounds were dealt and not entered. One that was left open is closed as it stands."""
        if self.stopped:
            raise self.stopped
        dealer = self.station.require(Permission.DEAL)
        if rounds is not None and not 0 <= rounds <= _MOST_UNRECORDED:
            message = _("Give the number of rounds, up to {most}, or leave it empty.")
            raise Refusal("bad_count", message.format(most=count_text(_MOST_UNRECORDED)))
        need = Need(ApprovalKind.UNFINISHED, "")
        [approved] = approved_events(self.station, [need], approval, {dealer.id})
        # An earlier try may have reached the disk after all.
        self.reload()
        log = self.log
        try:
            with self._journal.transaction():
                if self.in_round:
                    self.do(do.CloseUnfinished(), approval)
                self.station.record(RoundsUnrecorded(rounds, approved.approver, approved.reason))
        except JournalFault:
            # Both are tried again together. `resume` would close the round and note no gap.
            self.log, self._unwritten, self.stopped = log, None, None
            raise

    def approvers(self, number: int | None = None) -> list[Person]:
        """Who could approve something in the round in hand, or in round `number`."""
        log = self.log if number is None else self._journal.round(number)
        involved = set(log.dealers if log and (number or self.in_round) else ())
        people = self.station.people_who_may(Permission.APPROVE)
        return [p for p in people if p.id not in involved and p != self.station.user]

    def change_dealer(self, who: Credentials) -> Person:
        """Sign a dealer in, at the start or in place of another, even mid-round."""
        if self.stopped:
            raise self.stopped
        before = self.station.user
        outgoing = before.id if before else ""
        if self.log and self.in_round:
            outgoing = outgoing or self.log.entries[-1].actor
        dealer = self.station.sign_in(who, Permission.DEAL)
        if outgoing and outgoing != dealer.id:
            event = DealerChanged(outgoing, dealer.id)
            if self.log and self.in_round:
                self._write(_Write(dealer.id, self.log, [event], new_command_id()))
            else:
                self.station.record(event)
        return dealer

    def resume(self) -> None:
        """Try again the write that stopped play. It is recorded exactly once."""
        if write := self._unwritten:
            if self._journal.holds_command(write.log.number, write.command_id):
                self._written(self._journal.round(write.log.number))
            else:
                self._write(write)

    def use_pause(self) -> None:
        """Between rounds, do the disk work that a key would otherwise wait for."""
        if not self.in_round:
            self._journal.empty_wal()

    def readiness(self) -> Refusal | None:
        """What must happen before the next round can begin, if anything."""
        if self.shifts.current is None:
            return Refusal("no_shift", _("Open a shift first."))
        deck = self._journal.last_entry(DeckChanged)
        if deck is None:
            return Refusal("no_deck", _("Bring a deck to the table first."))
        last = self.log
        fouled = last and last.state.closed and last.state.void_cause is VoidCause.FOULED_DECK
        if last and fouled and deck.seq < last.entries[0].seq:
            return Refusal("no_deck", _("The deck was fouled. Change it first."))
        return None

    def _begins_round(self, command: TableCommand, number: int | None) -> bool:
        return number is None and not self.in_round and isinstance(command, do.PlaceStakes)

    def _target(self, command: TableCommand, number: int | None) -> tuple[RoundLog, list[Event]]:
        """The round that the command is for, and the entry that begins it if it is new."""
        if self._begins_round(command, number):
            if refusal := self.readiness():
                raise refusal
            started = self._round_started()
            state = evolve(Round(self.station.house.rules), started)
            return RoundLog(self.next_number, (), state), [started]
        if number is not None and (self.log is None or number != self.log.number):
            return self._journal.round(number), []
        if self.log is None:
            raise Refusal("no_round", _("No round has been dealt yet."))
        return self.log, []

    def _round_started(self) -> RoundStarted:
        house, shift, deck = self.station.house, self.shifts.current, self.shifts.deck
        assert shift and deck
        return RoundStarted(
            rules=house.rules_fingerprint,
            day=self.station.today().isoformat(),
            shift=shift.shift,
            deck=deck.deck,
            as_dealt=self.station.terminal.as_dealt,
            showdown_from_lowest=house.settings.showdown_from_lowest,
            lost_without_supervisor=house.settings.lost_without_supervisor,
        )

    def _write(self, write: _Write) -> RoundLog:
        try:
            log = self._journal.append_to_round(*write)
        except JournalFault as failure:
            self._unwritten, self.stopped = write, failure
            raise
        self._written(log)
        return log

    def _written(self, log: RoundLog) -> None:
        self._unwritten = self.stopped = None
        if log.state.closed:
            # Any sooner, and the round's own commits would queue behind its pictures.
            self._files.sync_soon()
        if not log.state.closed or (self.log and log.number == self.log.number):
            self.log = log


def refusal_of(state: Round, command: do.Command) -> Refusal | None:
    """Why the game would refuse this in any round like `state`, recorded or not."""
    try:
        decide(state, command)
    except Refusal as refusal:
        return refusal
    return None


def _plan(log: RoundLog, command: TableCommand) -> Plan:
    if isinstance(command, do.Undo):
        return plan_undo(log.state, log.entries)
    return decide(log.state, command)
