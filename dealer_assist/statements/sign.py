"""The table sign: what players are told, taken from the rule set that settles their hands."""

from dataclasses import dataclass
from decimal import Decimal

from dealer_assist.game.basis import house_assumptions
from dealer_assist.game.ranking import HANDS
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import SIDE_WAGERS, Wager
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.heading import PLAYER_SIDE, Heading
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import ngettext


@dataclass(frozen=True, slots=True)
class SignStatement:
    heading: Heading
    limits: list[tuple[str, str]]
    pays: list[tuple[str, str, str]]
    """Hand, Bet and bonus, best hand first."""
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
    period = f"In force at {checked.stamp(checked.now_ms)}"
    caps = {"Bet pays at most": rules.max_bet_payout, "Bonus pays at most": rules.max_bonus_payout}
    limits = {wager: f"{text(low)} – {text(high)}" for wager, (low, high) in rules.limits.items()}
    return SignStatement(
        checked.heading("Table sign", period, PLAYER_SIDE, checked.now_ms),
        [
            (f"Ante, {rules.currency.code}", limits[Wager.ANTE]),
            *(
                (f"{wager.label}, optional", limits[wager])
                for wager in SIDE_WAGERS
                if wager in limits
            ),
            ("Bet", _antes(Decimal(rules.bet_multiple))),
            *((name, text(cap)) for name, cap in caps.items() if cap is not None),
        ],
        [
            (hand.label, _odds(rules.bet_odds[hand]), _odds(rules.bonus_odds.get(hand)))
            for hand in reversed(HANDS[1:])
        ],
        [(_cards(n), _antes(fee)) for n, fee in enumerate(rules.exchange_fees, start=1)],
        _play(rules),
        house_assumptions(rules),
    )


def _odds(odds: int | None) -> str:
    return f"{odds:,} to 1" if odds else "—"


def _cards(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def _antes(count: Decimal) -> str:
    return f"{count.normalize():f} Ante{'' if count == 1 else 's'}" if count else "Free"


def _play(rules: Rules) -> list[str]:
    return [
        "The dealer qualifies with Ace-King or better. The higher hand wins; kickers decide equal "
        "combinations, and five equal ranks are a standoff.",
        "Fold, bet, or exchange once and then bet or fold. After exchanging five cards the Bet is "
        "compulsory. Any exchange forfeits the bonus stake.",
        ngettext(
            "A player may hold {count} open box, deciding each before looking at the next. "
            "Further boxes are played blind.",
            "A player may hold {count} open boxes, deciding each before looking at the next. "
            "Further boxes are played blind.",
            rules.open_boxes,
        ).format(count=rules.open_boxes),
        "The bonus pays whether or not the dealer qualifies. The manager’s decision is final.",
    ]
