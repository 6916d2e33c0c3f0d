"""Everything outside routine play. An option keeps its number, whether or not it applies now."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from dealer_assist.game import commands as do
from dealer_assist.game.events import VoidCause
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.shifts import ChipMove
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.queries.rounds import dealt_here
from dealer_assist.services.card_codes import read_code_map, save_code_map
from dealer_assist.services.permissions import Permission
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.text import _
from dealer_assist.ui.floor.link import FloorLink
from dealer_assist.ui.preferences import toggle_theme
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.flows import changes, differences, disputes, gaps, shift
from dealer_assist.ui.table.flows.last_hands import last_hands
from dealer_assist.ui.table.input.reader import CardReader
from dealer_assist.ui.table.other_windows import OtherWindows
from dealer_assist.ui.table.people import ask_person
from dealer_assist.ui.table.questions import (
    Choose,
    Confirm,
    Option,
    buttons_without_pad_key,
)
from dealer_assist.ui.table.screen import BackedOut, Felt, Flow, Screen


def pick(
    prompt: str, options: Sequence[Option], note: str = "", felt: Felt | None = None
) -> Flow[None]:
    """Each option's value starts a flow. Backing out of that comes back to these options."""
    while True:
        task = yield Choose(prompt, options, note, felt)
        with suppress(BackedOut):
            yield from task()
            return


def _as_flow(action: Callable[[], object]) -> Callable[[], Flow[None]]:
    def flow() -> Flow[None]:
        action()
        yield from ()

    return flow


class TableMenu:
    def __init__(
        self,
        controller: TableController,
        windows: OtherWindows,
        reader: CardReader,
        floor: FloorLink,
    ) -> None:
        self._controller, self._windows = controller, windows
        self._reader, self._floor = reader, floor
        self._table, self._station = controller.table, controller.table.station

    def main(self, step: Screen) -> Flow[None]:
        """`step` has the buttons that belong to the round's present step."""
        log, dealing = self._table.log, self._station.user is not None
        here = buttons_without_pad_key(step)
        which, has_round = f"round {log.number}" if log else "", dealing and bool(log)
        resolve = partial(differences.resolve, self._controller)
        open_count = len(self._controller.differences.found)
        options = [
            Option("Flag a dispute", self.dispute, which, has_round),
            Option("Last hands", self.last_hands, "replay, print, correct", dealing),
            Option("This step", partial(self._step, here), _labels(here), bool(here)),
            Option("Change an entry", lambda: self._entries(self._latest()), which, has_round),
            Option("Irregularity", lambda: self._irregular(self._latest()), which, has_round),
            Option("Differences", resolve, f"{open_count} open", bool(open_count)),
            Option("Dealer and shift", self._shift, _("deck, fills, drop, gaps")),
            Option("Reports", self._reports, "hand, day, shift", dealing),
            Option("Settings", self._settings, "screen, staff, rules, reader"),
        ]
        yield from pick("Menu", options)

    def dispute(self, log: RoundLog | None = None, box: int | None = None) -> Flow[None]:
        yield from disputes.dispute(self._controller, log or self._latest(), box)

    def last_hands(self) -> Flow[None]:
        yield from last_hands(self._controller, self._tasks_for)

    def _tasks_for(self, log: RoundLog) -> list[Option]:
        return [
            Option("Print", self._report(ReportKind.ROUND, log.number)),
            Option("Dispute", partial(self.dispute, log)),
            Option("Correct", partial(self._entries, log)),
            Option("Void", partial(self._irregular, log)),
        ]

    def _latest(self) -> RoundLog:
        if self._table.log is None:
            raise Refusal("no_round", "No round has been dealt yet.")
        return self._table.log

    def _step(self, options: Sequence[Option]) -> Flow[None]:
        self._controller.afterwards((yield Choose("This step", options)))

    def _entries(self, log: RoundLog) -> Flow[None]:
        flows: list[tuple[str, Callable[..., Flow[None]]]] = [
            ("Replace a card", changes.pick_and_replace_card),
            ("Change the stakes", changes.change_stakes),
            ("Change a decision", changes.change_decision),
            ("Enter another hand", changes.show_hand),
            ("Paid a different amount", changes.paid_differently),
            ("Swap two cards", changes.swap_cards),
        ]
        if log.state.rules.pays_first:
            flows.append((_("Change a claim"), changes.change_claim))
        if log.state.rules.jackpot:
            flows.append((_("Change the meter's reading"), changes.change_meter))
        options = [Option(label, partial(flow, self._controller, log)) for label, flow in flows]
        note = "The first version always stays in the record."
        if log.state.closed:
            note += " This round is paid: a change needs a supervisor, and moves no chips."
        elif log.state.computed_at_payment:
            note += " " + _("A change to a paid box, or to your own cards, needs a supervisor.")
        yield from pick(f"Change round {log.number}", options, note, changes.felt_of(log))

    def _irregular(self, log: RoundLog) -> Flow[None]:
        def change(flow: Callable[..., Flow[None]], *more: object) -> Callable[[], Flow[None]]:
            return partial(flow, self._controller, log, *more)

        whole, one = partial(change, changes.void_round), partial(change, changes.void_box)
        void = any(box.void for box in log.state.boxes)
        undealt = self._table.can(do.Abandon(), log.number)
        options = [
            Option("Misdeal", whole(VoidCause.MISDEAL), "voids the round"),
            Option("Dealer's card exposed", whole(VoidCause.EXPOSED_CARD), "voids the round"),
            Option("Fouled deck", whole(VoidCause.FOULED_DECK), "voids the round"),
            Option("Wrong number of cards", one(VoidCause.WRONG_COUNT), "voids one box"),
            Option("Stake outside limits", change(changes.change_stakes), "settled in full"),
            Option("Other: void the round", whole(VoidCause.OTHER)),
            Option("Other: void one box", one(VoidCause.OTHER)),
            Option("Never dealt", change(changes.abandon), "closes the round", undealt),
            Option("Voided by mistake", change(changes.reinstate), "settles it after all", void),
        ]
        note = "Call a supervisor. For too few cards, enter the exchange: it warns before the fee."
        if log.state.closed:
            note = f"Round {log.number} is already paid. To void a new deal, press Deal first."
        prompt = f"What went wrong in round {log.number}?"
        yield from pick(prompt, options, note, changes.felt_of(log))

    def _shift(self) -> Flow[None]:
        controller, dealing = self._controller, self._station.user is not None
        is_open = self._table.shifts.current is not None
        between = dealing and not self._table.in_round
        later = "after this round" if self._table.in_round else ""
        moves = zip(ChipMove, ("from the cage", "to the cage", "into the drop box"), strict=True)
        move_chips = partial(shift.move_chips, controller)
        options = [
            Option("Change dealer", partial(shift.change_dealer, controller)),
            Option("Change deck", partial(shift.change_deck, controller), later, between),
            Option("Close the shift", self._close_shift, later, between)
            if is_open
            else Option("Open a shift", partial(shift.open_shift, controller), "", dealing),
            *(
                Option(move.capitalize(), partial(move_chips, move), note, dealing and is_open)
                for move, note in moves
            ),
            Option("Sign out", partial(shift.sign_out, controller), "", dealing),
            Option(
                "Correct a count", partial(shift.correct_count, controller), "supervisor", dealing
            ),
            Option(
                _("Note a gap"),
                partial(gaps.note_gap, controller),
                _("rounds not entered"),
                dealing,
            ),
        ]
        yield from pick("Dealer and shift", options)

    def _close_shift(self) -> Flow[None]:
        yield from shift.close_shift(self._controller)
        self._floor.shift_closed()

    def _report(self, kind: ReportKind, number: int | None = None) -> Callable[[], Flow[None]]:
        request = ReportRequest(kind, self._station.journal.id, number)
        return _as_flow(partial(self._windows.open_report, request))

    def _reports(self) -> Flow[None]:
        last = next(iter(dealt_here(self._station.journal, 1)), None)
        which = f"round {last}" if last else ""
        options = [
            Option("Last hand", self._report(ReportKind.ROUND, last), which, bool(last)),
            Option("The day", self._report(ReportKind.DAY)),
            Option("The shift", self._report(ReportKind.SHIFT)),
            Option("Table sign", self._report(ReportKind.SIGN)),
        ]
        yield from pick("Reports", options, "Print an earlier hand from Last hands.")

    def _settings(self) -> Flow[None]:
        windows, live = self._windows, not self._station.training
        options = [
            Option("Light or dark", _as_flow(partial(toggle_theme, self._station.folder))),
            Option("Full screen", _as_flow(windows.toggle_full_screen)),
            Option("Staff, rules, settings", _as_flow(windows.open_house), "manager"),
            Option("Card reader", self._card_reader, "manager"),
            Option(_("Camera"), _as_flow(windows.open_camera), _("set-up")),
            Option("Floor", _as_flow(windows.open_floor), "keys and sharing"),
            Option("Manager's desk", _as_flow(windows.open_desk), "its own window"),
            Option(
                "Change my PIN", _as_flow(windows.change_pin), "", live and bool(self._station.user)
            ),
            Option("Forgot PIN", self._forgot_pin, "", live),
            Option(
                _("Practice"),
                _as_flow(windows.open_practice),
                _("between rounds"),
                not self._table.in_round,
            ),
        ]
        yield from pick("Settings", options)

    def _forgot_pin(self) -> Flow[None]:
        yield self._station.sync_house
        people = [Option(p.name, p, p.role) for p in self._station.people_who_may(Permission.DEAL)]
        self._windows.forgot_pin((yield Choose("Who has forgotten their PIN?", people)))

    def _card_reader(self) -> Flow[None]:
        loaded = len(self._table.card_codes)
        ways = [Option("Load a code map", True), Option("Stop using it", False, "", bool(loaded))]
        note = f"{loaded or 'No'} codes are loaded. A code map has a code and a card on each line."
        codes: dict[str, str] = {}
        if (yield Choose("Card reader", ways, note)):
            path = self._windows.choose_code_map()
            if path is None:
                return
            try:
                codes = read_code_map(path)
            except Refusal as refusal:
                yield Confirm(f"{path.name} is not loaded", refusal.message, "OK")
                return
        summary = f"{len(codes)} codes are loaded." if codes else "The card reader is off."
        managers = partial(self._station.people_who_may, Permission.MANAGE)
        note = f"Load {len(codes)} card codes." if codes else "Stop using the card reader."
        save = partial(save_code_map, self._station, codes)
        yield from ask_person(self._station, "Manager: approve", managers, note, save)
        self._reader.set_codes(codes)
        self._controller.tell(summary)


def _labels(options: Sequence[Option]) -> str:
    return ", ".join(option.label.lower() for option in options[:2])
