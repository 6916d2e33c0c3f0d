"""Everything outside routine play. An option keeps its number, whether or not it applies now."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from dealer_assist.game import commands as do
from dealer_assist.game.events import VoidCause
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Role
from dealer_assist.journal.events.shifts import ChipMove
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.queries.rounds import dealt_here
from dealer_assist.services.card_codes import read_code_map, save_code_map
from dealer_assist.services.permissions import Permission
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.text import _, ngettext, pgettext
from dealer_assist.text.language import language_name, languages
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
    prompt: str,
    options: Sequence[Option],
    note: str = "",
    felt: Felt | None = None,
    zero: Option | None = None,
) -> Flow[None]:
    """Each option's value starts a flow. Backing out of that comes back to these options."""
    while True:
        task = yield Choose(prompt, options, note, felt, zero)
        with suppress(BackedOut):
            yield from task()
            return


def language_option(controller: TableController) -> Option:
    """It names the languages, for someone who cannot read this one."""
    names = ", ".join(map(language_name, languages()))
    return Option(_("Language"), partial(_choose_language, controller), names)


def _choose_language(controller: TableController) -> Flow[None]:
    options = [Option(language_name(code), code) for code in languages()]
    code = yield Choose(_("Which language do you read?"), options)
    yield partial(controller.table.station.choose_language, code)
    controller.follow_language()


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
        which, has_round = _round_note(log.number if log else None), dealing and bool(log)
        resolve = partial(differences.resolve, self._controller)
        open_count = len(self._controller.differences.found)
        unresolved = ngettext("{count} open", "{count} open", open_count)
        options = [
            Option(_("Flag a dispute"), self.dispute, which, has_round),
            Option(_("Last hands"), self.last_hands, _("replay, print, correct"), dealing),
            Option(_("This step"), partial(self._step, here), _labels(here), bool(here)),
            Option(_("Change an entry"), lambda: self._entries(self._latest()), which, has_round),
            Option(_("Irregularity"), lambda: self._irregular(self._latest()), which, has_round),
            Option(
                _("Differences"), resolve, unresolved.format(count=open_count), bool(open_count)
            ),
            Option(_("Dealer and shift"), self._shift, _("deck, fills, drop, gaps")),
            Option(_("Reports"), self._reports, _("hand, day, shift"), dealing),
            Option(_("Settings"), self._settings, _("screen, staff, rules, reader")),
        ]
        yield from pick(_("Menu"), options, zero=language_option(self._controller))

    def dispute(self, log: RoundLog | None = None, box: int | None = None) -> Flow[None]:
        yield from disputes.dispute(self._controller, log or self._latest(), box)

    def last_hands(self) -> Flow[None]:
        yield from last_hands(self._controller, self._tasks_for)

    def _tasks_for(self, log: RoundLog) -> list[Option]:
        return [
            Option(_("Print"), self._report(ReportKind.ROUND, log.number)),
            Option(_("Dispute"), partial(self.dispute, log)),
            Option(pgettext("button", "Correct"), partial(self._entries, log)),
            Option(pgettext("button", "Void"), partial(self._irregular, log)),
        ]

    def _latest(self) -> RoundLog:
        if self._table.log is None:
            raise Refusal("no_round", _("No round has been dealt yet."))
        return self._table.log

    def _step(self, options: Sequence[Option]) -> Flow[None]:
        self._controller.afterwards((yield Choose(_("This step"), options)))

    def _entries(self, log: RoundLog) -> Flow[None]:
        flows: list[tuple[str, Callable[..., Flow[None]]]] = [
            (_("Replace a card"), changes.pick_and_replace_card),
            (_("Change the stakes"), changes.change_stakes),
            (_("Change a decision"), changes.change_decision),
            (_("Enter another hand"), changes.show_hand),
            (_("Paid a different amount"), changes.paid_differently),
            (_("Swap two cards"), changes.swap_cards),
        ]
        if log.state.rules.pays_first:
            flows.append((_("Change a claim"), changes.change_claim))
        if log.state.rules.jackpot:
            flows.append((_("Change the meter's reading"), changes.change_meter))
        options = [Option(label, partial(flow, self._controller, log)) for label, flow in flows]
        note = _("The first version always stays in the record.")
        if log.state.closed:
            note += " " + _("This round is paid: a change needs a supervisor, and moves no chips.")
        elif log.state.computed_at_payment:
            note += " " + _("A change to a paid box, or to your own cards, needs a supervisor.")
        yield from pick(
            _("Change round {round}").format(round=log.number), options, note, changes.felt_of(log)
        )

    def _irregular(self, log: RoundLog) -> Flow[None]:
        def change(flow: Callable[..., Flow[None]], *more: object) -> Callable[[], Flow[None]]:
            return partial(flow, self._controller, log, *more)

        whole, one = partial(change, changes.void_round), partial(change, changes.void_box)
        void = any(box.void for box in log.state.boxes)
        undealt = self._table.can(do.Abandon(), log.number)
        options = [
            Option(VoidCause.MISDEAL.label, whole(VoidCause.MISDEAL), _("voids the round")),
            Option(_("Dealer's card exposed"), whole(VoidCause.EXPOSED_CARD), _("voids the round")),
            Option(VoidCause.FOULED_DECK.label, whole(VoidCause.FOULED_DECK), _("voids the round")),
            Option(_("Wrong number of cards"), one(VoidCause.WRONG_COUNT), _("voids one box")),
            Option(_("Stake outside limits"), change(changes.change_stakes), _("settled in full")),
            Option(_("Other: void the round"), whole(VoidCause.OTHER)),
            Option(_("Other: void one box"), one(VoidCause.OTHER)),
            Option(_("Never dealt"), change(changes.abandon), _("closes the round"), undealt),
            Option(
                _("Voided by mistake"), change(changes.reinstate), _("settles it after all"), void
            ),
        ]
        note = _(
            "Call a supervisor. For too few cards, enter the exchange: it warns before the fee."
        )
        if log.state.closed:
            note = _("Round {round} is already paid. To void a new deal, press Deal first.").format(
                round=log.number
            )
        prompt = _("What went wrong in round {round}?").format(round=log.number)
        yield from pick(prompt, options, note, changes.felt_of(log))

    def _shift(self) -> Flow[None]:
        controller, dealing = self._controller, self._station.user is not None
        is_open = self._table.shifts.current is not None
        between = dealing and not self._table.in_round
        later = _("after this round") if self._table.in_round else ""
        moves = (
            (ChipMove.FILL, _("Fill"), _("from the cage")),
            (ChipMove.CREDIT, _("Credit"), _("to the cage")),
            (ChipMove.DROP, _("Drop"), _("into the drop box")),
        )
        move_chips = partial(shift.move_chips, controller)
        options = [
            Option(_("Change dealer"), partial(shift.change_dealer, controller)),
            Option(_("Change deck"), partial(shift.change_deck, controller), later, between),
            Option(_("Close the shift"), self._close_shift, later, between)
            if is_open
            else Option(_("Open a shift"), partial(shift.open_shift, controller), "", dealing),
            *(
                Option(label, partial(move_chips, move), note, dealing and is_open)
                for move, label, note in moves
            ),
            Option(_("Sign out"), partial(shift.sign_out, controller), "", dealing),
            Option(
                _("Correct a count"),
                partial(shift.correct_count, controller),
                Role.SUPERVISOR.label.lower(),
                dealing,
            ),
            Option(
                _("Note a gap"),
                partial(gaps.note_gap, controller),
                _("rounds not entered"),
                dealing,
            ),
        ]
        yield from pick(_("Dealer and shift"), options)

    def _close_shift(self) -> Flow[None]:
        yield from shift.close_shift(self._controller)
        self._floor.shift_closed()

    def _report(self, kind: ReportKind, number: int | None = None) -> Callable[[], Flow[None]]:
        request = ReportRequest(kind, self._station.journal.id, number)
        return _as_flow(partial(self._windows.open_report, request))

    def _reports(self) -> Flow[None]:
        last = next(iter(dealt_here(self._station.journal, 1)), None)
        options = [
            Option(
                _("Last hand"), self._report(ReportKind.ROUND, last), _round_note(last), bool(last)
            ),
            Option(_("The day"), self._report(ReportKind.DAY)),
            Option(_("The shift"), self._report(ReportKind.SHIFT)),
            Option(_("Table sign"), self._report(ReportKind.SIGN)),
            Option(_("Dealer's sheet"), self._report(ReportKind.DEALER_SHEET)),
        ]
        yield from pick(_("Reports"), options, _("Print an earlier hand from Last hands."))

    def _settings(self) -> Flow[None]:
        windows, live = self._windows, not self._station.training
        options = [
            Option(_("Light or dark"), _as_flow(partial(toggle_theme, self._station.folder))),
            Option(_("Full screen"), _as_flow(windows.toggle_full_screen)),
            Option(
                _("Staff, rules, settings"),
                _as_flow(windows.open_house),
                Role.MANAGER.label.lower(),
            ),
            Option(_("Card reader"), self._card_reader, Role.MANAGER.label.lower()),
            Option(_("Camera"), _as_flow(windows.open_camera), pgettext("camera", "set-up")),
            Option(_("Floor"), _as_flow(windows.open_floor), _("keys and sharing")),
            Option(_("Manager's desk"), _as_flow(windows.open_desk), _("its own window")),
            Option(
                _("Change my PIN"),
                _as_flow(windows.change_pin),
                "",
                live and bool(self._station.user),
            ),
            Option(_("Forgot PIN"), self._forgot_pin, "", live),
            Option(
                _("Practice"),
                _as_flow(windows.open_practice),
                _("between rounds"),
                not self._table.in_round,
            ),
        ]
        yield from pick(_("Settings"), options)

    def _forgot_pin(self) -> Flow[None]:
        yield self._station.sync_house
        dealers = self._station.people_who_may(Permission.DEAL)
        people = [Option(person.name, person, person.role.label) for person in dealers]
        self._windows.forgot_pin((yield Choose(_("Who has forgotten their PIN?"), people)))

    def _card_reader(self) -> Flow[None]:
        loaded = len(self._table.card_codes)
        ways = [
            Option(_("Load a code map"), True),
            Option(_("Stop using it"), False, "", bool(loaded)),
        ]
        note = " ".join((_loaded(loaded), _("A code map has a code and a card on each line.")))
        codes: dict[str, str] = {}
        if (yield Choose(_("Card reader"), ways, note)):
            path = self._windows.choose_code_map()
            if path is None:
                return
            try:
                codes = read_code_map(path)
            except Refusal as refusal:
                yield Confirm(
                    _("{file} is not loaded").format(file=path.name), refusal.message, _("OK")
                )
                return
        summary = _loaded(len(codes)) if codes else _("The card reader is off.")
        managers = partial(self._station.people_who_may, Permission.MANAGE)
        loading = ngettext("Load {count} card code.", "Load {count} card codes.", len(codes))
        note = loading.format(count=len(codes)) if codes else _("Stop using the card reader.")
        save = partial(save_code_map, self._station, codes)
        yield from ask_person(self._station, _("Manager: approve"), managers, note, save)
        self._reader.set_codes(codes)
        self._controller.tell(summary)


def _loaded(count: int) -> str:
    text = ngettext("{count} code is loaded.", "{count} codes are loaded.", count)
    return text.format(count=count) if count else _("No codes are loaded.")


def _round_note(number: int | None) -> str:
    return _("round {round}").format(round=number) if number else ""


def _labels(options: Sequence[Option]) -> str:
    return ", ".join(option.label.lower() for option in options[:2])
