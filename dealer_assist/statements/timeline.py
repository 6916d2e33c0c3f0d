"""A round's entries in words, for the replay and for reports."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from dealer_assist.game import events as ev
from dealer_assist.game.box import Decision
from dealer_assist.game.cards import Cards, card_label, cards_label
from dealer_assist.game.explanation import by_side_wagers, swept_text
from dealer_assist.game.history import command_spans, replay, undone_entries
from dealer_assist.game.money import Currency
from dealer_assist.game.ranking import qualifies
from dealer_assist.game.wagers import SIDE_WAGERS, Wager
from dealer_assist.journal.chain import Entry
from dealer_assist.journal.events.camera import HandRead
from dealer_assist.journal.events.shifts import DealerChanged
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.statements.readings import hand_label, reading_text
from dealer_assist.statements.wording import box_results, with_reason
from dealer_assist.text import _, ngettext, pgettext

NameOf = Callable[[str], str]


class Happening(NamedTuple):
    """One step. `replay(rules, log.entries[:entries_so_far])` is the round just after it."""

    at_ms: int
    actor: str
    text: str
    undone: bool
    irregular: bool
    entries_so_far: int
    entries: Sequence[Entry]


_IRREGULAR = (
    *(ev.Approved, ev.Undone, ev.CardReplaced, ev.PaymentRecorded, ev.DisputeFlagged),
    *(ev.DisputeWithdrawn, ev.RoundVoided, DealerChanged),
)


def timeline(log: RoundLog, name_of: NameOf, only_box: int | None = None) -> list[Happening]:
    """With `only_box`, nothing is said of the other boxes, and reasons that may name them go."""
    undone = undone_entries(log.entries)
    narrator = _Narrator(log, name_of, with_reasons=only_box is None)
    told: dict[int, str] = {}
    happenings = []
    for step, end in _steps(log.entries):
        entries = [
            entry
            for entry in step
            if only_box is None or getattr(entry.event, "box", None) in (None, only_box)
        ]
        first = entries[0] if entries else None
        text = narrator.command([entry.event for entry in entries], told)
        if first and text:
            text = " ".join((text, *_earlier_stakes(log, entries, end)))
            told.update(dict.fromkeys((entry.seq for entry in entries), text))
            was_undone = any(entry.seq in undone for entry in entries)
            irregular = any(isinstance(entry.event, _IRREGULAR) for entry in entries)
            happenings.append(
                Happening(first.at_ms, first.actor, text, was_undone, irregular, end, entries)
            )
    return happenings


def _earlier_stakes(log: RoundLog, entries: Sequence[Entry], end: int) -> Iterator[str]:
    """What each stake that this step changed had been."""
    kinds = (ev.BoxStaked, ev.BoxRestated, ev.BoxCleared)
    boxes = dict.fromkeys(e.event.box for e in entries if isinstance(e.event, kinds))
    if not boxes:
        return
    start = next(start for start, stop in command_spans(log.entries) if start < end <= stop)
    if not start:
        return
    rules = log.state.rules
    before, after = (replay(rules, log.entries[:upto]) for upto in (start, end))
    for number in boxes:
        was, now = before.find_box(number), after.find_box(number)
        if was is None:
            yield _("Box {box} had no stakes before.").format(box=number)
            continue
        for wager, stake in was.stakes.items():
            if stake != (now.stakes[wager] if now else 0):
                text = _("The {wager} of box {box} was {amount}.")
                yield text.format(
                    wager=_wager_name(wager), box=number, amount=rules.currency.text(stake)
                )


def dealer_holds(cards: Cards, named: str) -> str:
    if qualifies(cards):
        return _("The dealer holds {hand}: qualifies.").format(hand=named)
    return _("The dealer holds {hand}: no game.").format(hand=named)


def _wager_name(wager: Wager) -> str:
    return wager.label.lower() if wager in SIDE_WAGERS else wager.label


def approves(events: Iterable[object], *matters: ev.ApprovalKind) -> bool:
    return any(isinstance(event, ev.Approved) and event.matter in matters for event in events)


def _steps(entries: Sequence[Entry]) -> Iterator[tuple[Sequence[Entry], int]]:
    """Each command, and where it ends.

    Opening a hand may pay the box before it. That is a step of its own, as no undo takes it back.
    """
    for start, end in command_spans(entries):
        command = entries[start:end]
        if paid := [
            place for place in range(start, end) if type(entries[place].event) is ev.BoxPaid
        ]:
            payment = [
                entry
                for entry in command
                if type(entry.event) is ev.BoxPaid
                or approves([entry.event], ev.ApprovalKind.LARGE_WIN, ev.ApprovalKind.JACKPOT)
            ]
            yield payment, paid[-1] + 1
            command = [entry for entry in command if entry not in payment]
        yield command, end


def _cards_moved(event: ev.HandDealt | ev.Discarded | ev.Drawn | ev.HandShown) -> str:
    match event:
        case ev.HandDealt() if event.cards:
            text = _("Box {box} is dealt {cards}.")
        case ev.HandDealt():
            text = _("Box {box} is dealt cards that are not shown.")
        case ev.Discarded() if event.cards:
            text = _("Box {box} discards {cards}.")
        case ev.Discarded():
            text = _("Box {box} discards cards that are not shown.")
        case ev.Drawn() if event.cards:
            text = _("Box {box} draws {cards}.")
        case ev.Drawn():
            text = _("Box {box} draws cards that are not shown.")
        case ev.HandShown():
            text = _("Box {box} shows {cards}.")
    return text.format(box=event.box, cards=cards_label(event.cards))


class _Narrator(NamedTuple):
    log: RoundLog
    name_of: NameOf
    with_reasons: bool

    @property
    def currency(self) -> Currency:
        return self.log.state.rules.currency

    def command(self, events: list[object], told: dict[int, str]) -> str:
        bets = [e for e in events if type(e) is ev.Decided and e.decision is Decision.BET]
        bets_together = bets if len(bets) > 1 else []
        sentences = []
        for event in events:
            if isinstance(event, ev.Undone):
                if target := next((told[seq] for seq in event.entries if seq in told), None):
                    sentences.append(_("Undo of “{step}”").format(step=target))
            elif event not in bets_together:
                kinds = (self._play, self._claim, self._irregularity, self._flag)
                sentences += [tell(event) for tell in kinds]
        if bets_together:
            boxes = ", ".join(str(bet.box) for bet in bets)
            sentences.append(_("Boxes {boxes} bet.").format(boxes=boxes))
        sentences += self._money(events)
        return " ".join(dict.fromkeys(filter(None, sentences)))

    def _money(self, events: list[object]) -> Iterator[str]:
        results = box_results((e for e in events if type(e) is ev.BoxSettled), self.currency)
        if approves(events, ev.ApprovalKind.UNFINISHED):
            if results:
                yield _("Settled from what was recorded: {results}.").format(results=results)
            yield _("Every box that has a result is counted as paid.")
            return
        if results:
            yield _("Results shown: {results}.").format(results=results)
        if paid := [str(event.box) for event in events if type(event) is ev.BoxPaid]:
            yield ngettext(
                "Payment of box {boxes} confirmed.",
                "Payment of boxes {boxes} confirmed.",
                len(paid),
            ).format(boxes=", ".join(paid))
        if any(type(event) is ev.RoundPaid for event in events):
            yield _("Payment confirmed.")

    def _stakes(self, event: ev.BoxStaked) -> str:
        player = f" ({event.player})" if event.player else ""
        parts = [
            f"{_wager_name(wager)} {self.currency.text(stake)}"
            for wager, stake in event.stakes.items()
            if stake or wager not in SIDE_WAGERS
        ]
        parts += [_("blind")] if event.blind else []
        return f"{hand_label(event.box)}{player}: {', '.join(parts)}"

    def _mucked(self, event: ev.HandMucked) -> str:
        """By the stakes that the box had then."""
        earlier = list(takewhile(lambda entry: entry.event is not event, self.log.entries))
        return by_side_wagers(
            replay(self.log.state.rules, earlier).box(event.box),
            bonus=_("Box {box} is seen to hold no bonus hand."),
            jackpot=_("Box {box} is seen to hold no jackpot hand."),
            both=_("Box {box} is seen to hold no bonus or jackpot hand."),
        ).format(box=event.box)

    def _play(self, event: object) -> str:
        match event:
            case ev.RoundStarted(late=late) if late:
                return _("Entered later, as sheet round {label}.").format(label=late.label)
            case ev.RoundStarted():
                return _("Round begins.")
            case ev.BoxStaked():
                return f"{self._stakes(event)}."
            case ev.UpCardShown(card):
                return _("The up card is {card}.").format(card=card_label(card))
            case ev.Exchanged(box, 0):
                return _("Box {box} exchanges nothing.").format(box=box)
            case ev.Exchanged(box, count):
                return _("Box {box} exchanges {count}.").format(box=box, count=count)
            case ev.Decided(box, Decision.BET):
                return _("Box {box} bets.").format(box=box)
            case ev.Decided(box):
                return _("Box {box} folds.").format(box=box)
            case ev.DealerOpened(cards):
                return dealer_holds(cards, cards_label(cards))
            case ev.HandDealt() | ev.Discarded() | ev.Drawn() | ev.HandShown():
                return _cards_moved(event)
            case ev.HandMucked():
                return self._mucked(event)
            case ev.HandSwept(box):
                return swept_text(box)
            case HandRead():
                return reading_text(event)
        return ""

    def _claim(self, event: object) -> str:
        match event:
            case ev.HandClaimed(box, ()):
                return _("Box {box}'s claim before its exchange is withdrawn.").format(box=box)
            case ev.HandClaimed(box, cards):
                shown = _("Box {box} shows {cards} before its exchange.")
                return shown.format(box=box, cards=cards_label(cards))
            case ev.MeterRead(box, meter):
                read = _("The jackpot meter reads {amount} for box {box}.")
                return read.format(box=box, amount=self.currency.text(meter))
        return ""

    def _irregularity(self, event: object) -> str:
        match event:
            case ev.BoxCleared(box):
                return _("Box {box} is cleared.").format(box=box)
            case ev.ExchangeRefused(box, count):
                text = _("Box {box} is refused an exchange of {count}.")
                return text.format(box=box, count=count)
            case ev.Reshuffled():
                return _("The discards are reshuffled.")
            case ev.CardReplaced(box, old, new):
                text = _("Box {box}'s {old} is corrected to {new}.")
                if box is None:
                    text = _("The dealer's {old} is corrected to {new}.")
                return text.format(box=box, old=card_label(old), new=card_label(new))
            case ev.BoxVoided(box, cause):
                return _("Box {box} is void: {cause}.").format(box=box, cause=cause.label.lower())
            case ev.RoundVoided(cause):
                return _("The round is void: {cause}.").format(cause=cause.label.lower())
            case ev.BoxRestated():
                return self._restated(event)
            case ev.PaymentRecorded(box, net):
                text = _("Box {box} was really paid {amount} net.")
                return text.format(box=box, amount=self.currency.text(net, signed=True))
            case ev.Approved(matter, approver, reason):
                name = with_reason(self.name_of(approver), reason if self.with_reasons else "")
                return _("{matter}: approved by {name}.").format(matter=matter.label, name=name)
            case DealerChanged(outgoing, incoming):
                text = _("{incoming} takes over from {outgoing}.")
                return text.format(incoming=self.name_of(incoming), outgoing=self.name_of(outgoing))
        return ""

    def _flag(self, event: object) -> str:
        match event:
            case ev.DisputeFlagged(box) if box:
                return _("Box {box} is flagged as disputed.").format(box=box)
            case ev.DisputeFlagged():
                return _("The round is flagged as disputed.")
            case ev.DisputeWithdrawn(None):
                return _("The dispute flag on the round is withdrawn.")
            case ev.DisputeWithdrawn(box):
                return _("The dispute flag on box {box} is withdrawn.").format(box=box)
        return ""

    def _restated(self, event: ev.BoxRestated) -> str:
        cards = event.shown or event.dealt
        decision = event.decision.label.lower() if event.decision else ""
        facts = [
            self._stakes(ev.BoxStaked.of(event.restated)),
            _("exchanged {count}").format(count=event.exchange) if event.exchange else "",
            _("first shown {cards}").format(cards=cards_label(event.first_cards))
            if event.first_cards
            else "",
            _("meter {amount}").format(amount=self.currency.text(event.meter))
            if event.meter
            else "",
            pgettext("hand", "void") if event.void else decision,
            cards_label(cards) if cards else "",
            _("lost, cards not recorded") if event.lost else "",
        ]
        return ", ".join(filter(None, facts)) + "."
