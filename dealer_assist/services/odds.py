"""House edges for a form, which shows the quick figures while best play is worked out."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial

from dealer_assist.analysis.odds import (
    bonus_return,
    cached_full_odds,
    full_odds,
    jackpot_odds,
    quick_odds,
)
from dealer_assist.analysis.odds.figures import FullOdds
from dealer_assist.analysis.odds.terms import bonus_terms, terms_of
from dealer_assist.background.threads import Reporter
from dealer_assist.game.rules import Rules
from dealer_assist.text import _
from dealer_assist.text.amounts import number_text


@dataclass
class Edges:
    """In percent, under the names of `FIGURE_LABELS`. Those not yet known are missing."""

    known: dict[str, float] = field(default_factory=dict)
    best_play_error: float = 0

    def add(self, full: FullOdds) -> None:
        self.known |= {"one_card": full.one_card.edge, "best_play": full.best_play.edge}
        self.best_play_error = full.best_play_error

    @property
    def lowest_main(self) -> float | None:
        return min((edge for name, edge in self.known.items() if name != "bonus"), default=None)


def instant_edges(rules: Rules) -> dict[str, float]:
    """Those that a window can work out at every key."""
    return {} if bonus_terms(rules).depends_on_dealer else {"bonus": bonus_return(rules).edge}


def jackpot_remark(rules: Rules, *, figures: bool = True) -> str:
    """Empty if the rules have no jackpot. Without `figures` it is only ever a warning."""
    if not rules.jackpot:
        return ""
    odds, currency = jackpot_odds(rules.jackpot), rules.currency
    if not figures:
        return _("The player would be ahead on the jackpot.") if odds.fixed_return > 1 else ""
    sentences = [_("The jackpot's fixed prizes return {percent}% of its stakes.")]
    if odds.fixed_return > 1:
        sentences.append(_("The player would be ahead on it, whatever the meter shows."))
    elif odds.break_even_meter is not None:
        sentences.append(_("It breaks even when the meter shows {meter} {currency}."))
    return " ".join(sentences).format(
        percent=number_text(100 * odds.fixed_return, 2),
        meter=currency.text(odds.break_even_meter or 0),
        currency=currency.code,
    )


def slow_terms(rules: Rules) -> tuple[object, ...]:
    """All that the other edges depend on."""
    bonus = bonus_terms(rules)
    return terms_of(rules), tuple(bonus.unbeaten.values()) if bonus.depends_on_dealer else ()


def work_out_edges(rule_sets: Sequence[Rules], report: Reporter[list[Edges]]) -> list[Edges]:
    """The quick figures come first, then best play, starting from the last rule set."""
    edges = [Edges({"bonus": bonus_return(rules).edge}) for rules in rule_sets]
    waiting: list[tuple[Rules, Edges]] = []
    for rules, found in zip(rule_sets, edges, strict=True):
        quick = quick_odds(rules)
        found.known |= {"blind": quick.blind.edge, "no_exchange": quick.no_exchange.edge}
        if full := cached_full_odds(rules):
            found.add(full)
        else:
            waiting.insert(0, (rules, found))

    def progress(finished: int, done: int, total: int) -> None:
        report(finished * total + done, len(waiting) * total)

    for finished, (rules, found) in enumerate(waiting):
        report.so_far(deepcopy(edges))
        found.add(full_odds(rules, progress=partial(progress, finished)))
    return edges
