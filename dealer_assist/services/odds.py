"""House edges for a form, worked out by a process of their own.

It reads a JSON list of rule texts, and writes an `Update` a line until every edge is known.
"""

import os
import sys
from collections.abc import Callable, Sequence
from functools import partial

import msgspec

from dealer_assist.analysis.odds import (
    FullOdds,
    bonus_return,
    cached_full_odds,
    full_odds,
    quick_odds,
)
from dealer_assist.game.rule_text import parse_rules, rules_text
from dealer_assist.game.rules import Rules
from dealer_assist.services.priority import lower_priority

WORKER_ARGUMENTS = ("-P", "-m", "dealer_assist.services.odds")


class Edges(msgspec.Struct):
    """In percent, under the names of `FIGURE_LABELS`. Those not yet known are missing."""

    known: dict[str, float] = {}
    best_play_error: float = 0

    def add(self, full: FullOdds) -> None:
        self.known |= {"one_card": full.one_card.edge, "best_play": full.best_play.edge}
        self.best_play_error = full.best_play_error

    @property
    def lowest_main(self) -> float | None:
        return min((edge for name, edge in self.known.items() if name != "bonus"), default=None)


class Update(msgspec.Struct):
    edges: list[Edges]
    percent_done: int


def request_for(rule_sets: Sequence[Rules]) -> bytes:
    return msgspec.json.encode([rules_text(rules) for rules in rule_sets])


def read_update(line: bytes) -> Update:
    return msgspec.json.decode(line, type=Update)


def spare_the_cores() -> None:
    """Call before NumPy is imported: its own threads would only compete with ours."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def work_out_edges(rule_sets: Sequence[Rules], tell: Callable[[Update], object]) -> None:
    """Tell of the quick figures first, then of best play, starting from the last rule set."""
    edges = [Edges({"bonus": bonus_return(rules).edge}) for rules in rule_sets]
    tell(Update(edges, 0))
    for rules, found in zip(rule_sets, edges, strict=True):
        quick = quick_odds(rules)
        found.known |= {"blind": quick.blind.edge, "no_exchange": quick.no_exchange.edge}
    waiting: list[tuple[Rules, Edges]] = []
    for rules, found in zip(rule_sets, edges, strict=True):
        if full := cached_full_odds(rules):
            found.add(full)
        else:
            waiting.insert(0, (rules, found))

    def progress(finished: int, done: int, total: int) -> None:
        tell(Update(edges, int(100 * (finished + done / total) / len(waiting))))

    for finished, (rules, found) in enumerate(waiting):
        progress(finished, 0, 1)
        found.add(full_odds(rules, progress=partial(progress, finished)))
    tell(Update(edges, 100))


def _serve() -> None:
    spare_the_cores()
    lower_priority()
    texts = msgspec.json.decode(sys.stdin.buffer.read(), type=list[str])

    def tell(update: Update) -> None:
        # If the form has gone, this write fails and ends the work.
        sys.stdout.buffer.write(msgspec.json.encode(update) + b"\n")
        sys.stdout.buffer.flush()

    work_out_edges([parse_rules(text) for text in texts], tell)


if __name__ == "__main__":
    _serve()
