"""The table sign: what players are told, taken from the rule set that settles their hands."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from dealer_assist.game.basis import Basis, house_assumptions
from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.game.ranking import HANDS
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import SIDE_WAGERS, Wager
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.heading import Heading, player_side
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text, number_text
from dealer_assist.text.phrases import listed


@dataclass(frozen=True, slots=True)
class SignStatement:
    heading: Heading
    limits: list[tuple[str, str]]
    pay_headings: list[str]
    pays: list[tuple[str, ...]]
    """A hand and what each wager pays on it, best hand first."""
    fees: list[tuple[str, str]]
    play: list[str]
    assumptions: list[tuple[str, str]]


def sign_scope(scope: ReportScope, table: str | None) -> None:
    """A named table's sign shows the rules that have reached it, which may lag the desk's."""
    records = scope.records
    scope.tables = records.tables_named(table)
    if table is None:
        scope.tables = [t for t in scope.tables if t in records.own] or scope.tables
    elif scope.tables[-1] not in records.own:
        scope.add_rules_of(scope.tables[-1])
    for journal in {journal.name: journal for journal in scope.tables}.values():
        last = journal.last_round()
        scope.parts[journal].rounds = range(max(last, journal.identity.first_round), last + 1)


def sign_statement(checked: CheckedRecords) -> SignStatement:
    rules, text = checked.rules, checked.rules.currency.text
    period = _("In force at {moment}").format(moment=checked.stamp(checked.now_ms))
    caps = (
        (_("Bet pays at most"), rules.max_bet_payout),
        (_("Bonus pays at most"), rules.max_bonus_payout),
    )
    limits = {
        wager: " – ".join(map(text, dict.fromkeys(span))) for wager, span in rules.limits.items()
    }
    pays = rules.pay_tables(lambda odds: _("{odds} to 1").format(odds=count_text(odds)))
    return SignStatement(
        checked.heading(_("Table sign"), period, player_side(), checked.now_ms),
        [
            (f"{Wager.ANTE.label}, {rules.currency.code}", limits[Wager.ANTE]),
            *(
                (_("{wager}, optional").format(wager=wager.label), limits[wager])
                for wager in SIDE_WAGERS
                if wager in limits
            ),
            (Wager.BET.label, _antes(Decimal(rules.bet_multiple))),
            *((name, text(cap)) for name, cap in caps if cap is not None),
        ],
        [_("{wager} pays").format(wager=wager.label) for wager in pays],
        [
            (hand.label, *(table.get(hand, "—") for table in pays.values()))
            for hand in reversed(HANDS[1:])
        ],
        [(_cards(n), _antes(rules.exchange_fees[n - 1])) for n in rules.exchange_counts],
        _play(rules),
        house_assumptions(rules),
    )


def _cards(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def _antes(count: Decimal) -> str:
    if not count:
        return _("Free")
    if count == int(count):
        return ngettext("{count} Ante", "{count} Antes", int(count)).format(count=int(count))
    places = len(f"{count.normalize():f}".partition(".")[2])
    return _("{fraction} Antes").format(fraction=number_text(float(count), places))


def _play(rules: Rules) -> list[str]:
    paragraphs = (
        [
            _("The dealer qualifies with Ace-King or better."),
            _(
                "The higher hand wins; kickers decide equal combinations, and five equal ranks are "
                "a standoff."
            ),
        ],
        _exchange(rules),
        _boxes(rules),
        *([_jackpot(rules)] if rules.jackpot else []),
        [
            _("The bonus pays whether or not the dealer qualifies.")
            if rules.pays_when_beaten(Wager.BONUS)
            else Basis.BONUS_BEATEN.rule,
            _("The manager’s decision is final."),
        ],
    )
    return [" ".join(sentences) for sentences in paragraphs]


def _exchange(rules: Rules) -> Iterator[str]:
    allowed = rules.exchange_counts
    forced = [count for count in allowed if rules.forces_bet(count)]
    if not allowed:
        yield _("Fold or bet. No cards may be exchanged.")
        return
    if len(forced) == len(allowed):
        yield _("Fold, bet, or exchange once. After an exchange the Bet is compulsory.")
    else:
        yield _("Fold, bet, or exchange once and then bet or fold.")
        if forced == [HAND_SIZE]:
            yield _("After exchanging five cards the Bet is compulsory.")
        elif forced:
            cards = listed(map(_cards, forced), "or")
            yield _("After exchanging {cards} the Bet is compulsory.").format(cards=cards)
    if rules.pays_first:
        yield _("To be paid a bonus, show your five cards before you exchange.")
    else:
        yield Basis.BONUS_FORFEITED.rule


def _jackpot(rules: Rules) -> Iterator[str]:
    yield _("The jackpot pays on the first five cards, whatever the dealer holds.")
    yield _("A percentage is a share of the meter. The stake is not returned with a prize.")
    if rules.pays_first:
        yield _("A fold loses it. Claim it before you exchange.")
    else:
        yield (
            _("A fold or an exchange loses it.") if rules.exchange_counts else _("A fold loses it.")
        )


def _boxes(rules: Rules) -> Iterator[str]:
    if rules.open_boxes == 1:
        yield _("A player may hold one open box.")
    else:
        yield ngettext(
            "A player may hold {count} open box, deciding each before looking at the next.",
            "A player may hold {count} open boxes, deciding each before looking at the next.",
            rules.open_boxes,
        ).format(count=rules.open_boxes)
    yield _("Further boxes are played blind.") if rules.blind_boxes else _("No box plays blind.")
