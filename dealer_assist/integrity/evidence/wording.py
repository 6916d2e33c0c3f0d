"""A checked hand as text and as JSON, to be compared with the printed page."""

from collections.abc import Iterator
from typing import Any

from dealer_assist.game import events as ev
from dealer_assist.game.box import Box
from dealer_assist.game.cards import Cards, cards_label
from dealer_assist.game.explanation import describe, explain
from dealer_assist.game.round import Round
from dealer_assist.game.rule_text import fingerprint
from dealer_assist.integrity.evidence.format import ProvenHand, ProvenRuling
from dealer_assist.integrity.wording import stamp
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.rule_files import rules_name
from dealer_assist.text import _, ngettext, pgettext
from dealer_assist.text.amounts import count_text
from dealer_assist.text.language import ENGLISH, speaking
from dealer_assist.text.phrases import listed


def hand_lines(hand: ProvenHand) -> Iterator[str]:
    state, identity, evidence = hand.state, hand.table, hand.evidence
    training = _("{table} (TRAINING: not real play)").format(table=identity.name)
    entered = stamp(hand.first_row.at_ms, hand.first_row.offset_min)
    yield _row(_("Table"), training if identity.training else identity.name)
    yield _row(
        _("Round"), _("{number}, entered {when}").format(number=evidence.round, when=entered)
    )
    yield _row(pgettext("signing", "Key"), key_fingerprint(evidence.public_key))
    yield _row(_("Rules"), f"{rules_name(state.rules.name)} ({fingerprint(evidence.rules)[:8]})")
    yield _row(_("Dealer"), _hand(state.dealer_cards))
    for box in state.boxes:
        yield ""
        yield from _box_lines(state, box)
    for ruling in hand.rulings:
        yield ""
        yield from _ruling_lines(hand, ruling)
    yield ""
    yield from _course(hand)
    yield _("Amounts are in {currency}, from the player's side.").format(
        currency=state.rules.currency.code
    )
    yield from _limits(hand)


def _row(label: str, value: str) -> str:
    return f"{label:<9} {value}"


def _course(hand: ProvenHand) -> Iterator[str]:
    """What the results alone do not show."""
    for event in hand.events:
        match event:
            case ev.BoxPaid(box):
                yield _("Box {box} was paid in its turn, before the round ended.").format(box=box)
            case ev.DisputeWithdrawn(None):
                yield _("The dispute flag on the round was withdrawn.")
            case ev.DisputeWithdrawn(box):
                yield _("The dispute flag on box {box} was withdrawn.").format(box=box)
            case ev.Approved(ev.ApprovalKind.UNFINISHED):
                yield _("The round was closed unfinished. Boxes with no result are left out.")


def _hand(cards: Cards | None) -> str:
    if not cards:
        return _("not shown")
    name = describe(cards) if len(cards) > 1 else _("the up card")
    return f"{cards_label(cards)}: {name}"


def _box_lines(state: Round, box: Box) -> Iterator[str]:
    money, result = state.rules.currency, state.computed[box.number]
    settlement, first = state.settlement(box.number), state.computed_at_payment.get(box.number)
    held = _("lost, cards not recorded") if box.lost else _hand(box.cards)
    player = f" ({box.player})" if box.player else ""
    yield _row(_("Box {box}").format(box=box.number), held + player)
    yield f"  {explain(state.rules, box, state.dealer)}"
    for line in settlement.lines:
        amount = money.column(line.amount, signed=True)
        label, stake = line.wager.label, money.column(line.stake)
        yield f"  {label} {stake.rjust(21 - len(label))}{amount:>14}"
    totals = [(_("Computed"), result.net), (_("Paid"), state.paid(box.number) or 0)]
    if first is not None and first != result:
        totals.append((_("Before correction"), first.net))
    for label, total in totals:
        yield f"  {label:<22}{money.column(total, signed=True):>14}"


def _limits(hand: ProvenHand) -> Iterator[str]:
    if count := len(hand.other_boxes):
        yield ngettext(
            "Withheld: {count} entry that the chain shows to be other boxes'.",
            "Withheld: {count} entries that the chain shows to be other boxes'.",
            count,
        ).format(count=count_text(count))
    if count := len(hand.private):
        withheld = ngettext(
            "Withheld: {count} entry ({numbers}) about this box or the whole round.",
            "Withheld: {count} entries ({numbers}) about this box or the whole round.",
            count,
        ).format(count=count_text(count), numbers=", ".join(map(str, hand.private)))
        why = _(
            "The program withholds only a typed reason or another player's name, "
            "but only the full copy can prove that."
        )
        yield f"{withheld} {why}"
    if not hand.earlier_results_checked:
        yield _("Only the result that now stands was settled again: earlier ones rest on those.")
    covered = listed(
        pgettext("range of numbers", "{first} to {last}").format(first=first, last=last)
        for first, last in hand.covers
    )
    if count := hand.withheld_rulings:
        yield ngettext(
            "Withheld: {count} entry of the desk's. The program withholds a ruling that names "
            "another player or is in another's dispute. Only the full copy can show it.",
            "Withheld: {count} entries of the desk's. The program withholds a ruling that names "
            "another player or is in another's dispute. Only the full copy can show them.",
            count,
        ).format(count=count_text(count))
    yield _(
        "This covers entries {covered} of the journal. A correction recorded elsewhere in it "
        "would not show here, and nor would a ruling that is not listed."
    ).format(covered=covered)
    yield _("Compare each key with one that you know to be that table's or desk's.")


def _ruling_lines(hand: ProvenHand, ruling: ProvenRuling) -> Iterator[str]:
    ruled, money = ruling.ruled, hand.state.rules.currency.column
    title = {
        Ruling.UPHOLD: _("Dispute {number}, ruled {when}: the result stands."),
        Ruling.ADJUST: _("Dispute {number}, ruled {when}: the result is adjusted."),
        Ruling.VOID: _("Dispute {number}, ruled {when}: the hand is void."),
        Ruling.GOODWILL: _("Dispute {number}, ruled {when}: the result stands, with goodwill."),
    }[ruled.ruling]
    yield title.format(number=ruled.dispute, when=stamp(ruling.row.at_ms, ruling.row.offset_min))
    if ruling.box is None:
        yield "  " + _("Release 1 recorded this ruling. Only the full copy ties it to this hand.")
    else:
        yield "  " + _("It is on box {box}.").format(box=ruling.box)
    reason = " ".join(ruled.reason_in_full(hand.state.rules.currency).split())
    yield "  " + _("Reason: {reason}").format(reason=reason)
    yield "  " + _("Desk's key: {key}").format(key=key_fingerprint(ruling.desk.public_key))
    for label, total in ((_("Ruled"), ruled.ruled), (_("Adjustment"), ruled.adjustment)):
        yield f"  {label:<22}{money(total, signed=True):>14}"


def hand_json(hand: ProvenHand) -> dict[str, Any]:
    state, identity, evidence = hand.state, hand.table, hand.evidence
    return {
        "journal": evidence.journal,
        "table": identity.name,
        "training": identity.training,
        "key_fingerprint": key_fingerprint(evidence.public_key),
        "round": evidence.round,
        "currency": state.rules.currency.code,
        "dealer": " ".join(state.dealer_cards),
        "boxes": [_box_json(state, box) for box in state.boxes],
        "withheld_other_boxes": hand.other_boxes,
        "withheld_private": hand.private,
    }


def ruling_json(hand: ProvenHand, ruling: ProvenRuling) -> dict[str, Any]:
    plain, ruled = hand.state.rules.currency.plain, ruling.ruled
    with speaking(ENGLISH):
        reason = ruled.reason_in_full(hand.state.rules.currency)
    return {
        "dispute": ruled.dispute,
        "box": ruling.box,
        "ruling": ruled.ruling.value,
        "reason": reason,
        "ruled": plain(ruled.ruled),
        "adjustment": plain(ruled.adjustment),
        "key_fingerprint": key_fingerprint(ruling.desk.public_key),
    }


def _box_json(state: Round, box: Box) -> dict[str, Any]:
    plain, result = state.rules.currency.plain, state.computed[box.number]
    return {
        "box": box.number,
        "cards": " ".join(box.cards or ()),
        "outcome": result.outcome.value,
        **{wager.value: plain(result.amounts[wager]) for wager in state.rules.wagers},
        "net": plain(result.net),
        "paid": plain(state.paid(box.number) or 0),
    }
