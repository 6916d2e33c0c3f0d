"""False alerts in honest table-months, and the rounds it takes to catch each planted fault."""

import argparse
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from math import ceil
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[2]))

from dealer_assist.analysis.protection.findings import ProtectionCheck
from dealer_assist.analysis.protection.house_result import worth_of
from dealer_assist.analysis.protection.watch import Watch
from dealer_assist.rule_files import house_rules
from tests.analysis.protection import play

DAYS = 30
HONEST_TABLES = (
    {"full": True},
    {"full": False},
    {"seats": 1},
    {"seats": 2, "choose": play.counts_own_cards},
)
# The fault, the check that must name it, how often to look, and when to give up.
FAULTS = {
    "ace_missing": ({"pack": play.without("As")}, ProtectionCheck.SHORT_DECK, 1, 2000),
    "sees_one_card": ({"choose": play.peeks}, ProtectionCheck.PEEKING, 50, 20_000),
    "overpays_1_in_20": ({"overpays": 0.05}, ProtectionCheck.FAVOURS, 10, 20_000),
}


def new_watch(worth):
    return Watch(house_rules().currency, lambda rules: worth)


def honest_month(job):
    """The checks that raised an alert, looking each day at that day and at the month so far."""
    seed, worth, sweeps = job
    table = HONEST_TABLES[seed % len(HONEST_TABLES)]
    rounds = play.rounds(Random(seed), staff=4, sweeps=sweeps, **table)
    month, raised = new_watch(worth), set()
    for _ in range(DAYS):
        day = new_watch(worth)
        for seen in islice(rounds, play.ROUNDS_A_DAY):
            day.add(seen)
            month.add(seen)
        raised.update(finding.check.label for finding in (*day.findings(), *month.findings()))
    return sorted(raised)


def rounds_to_catch(job):
    name, seed, sweeps = job
    fault, check, every, most = FAULTS[name]
    watch = new_watch(None)
    for seen in islice(play.rounds(Random(seed), sweeps=sweeps, **fault), most):
        watch.add(seen)
        if seen.number % every == 0 and any(f.check is check for f in watch.findings()):
            return seen.number
    return float("inf")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--months", type=int, default=300)
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--sweeps", action="store_true", help="record no losing hand's cards")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    worth, figures = worth_of(house_rules()), {}
    with ProcessPoolExecutor(2) as pool:
        for name in FAULTS:
            trials = [(name, seed, options.sweeps) for seed in range(options.trials)]
            taken = sorted(pool.map(rounds_to_catch, trials))
            figures[name] = {
                "half": taken[len(taken) // 2],
                "9_in_10": taken[ceil(0.9 * len(taken)) - 1],
            }
        jobs = [(seed, worth, options.sweeps) for seed in range(options.months)]
        months = list(pool.map(honest_month, jobs))
    figures["honest"] = {"months": len(months), "with_alert": [m for m in months if m]}
    print(json.dumps(figures, indent=None if options.json else 2))


if __name__ == "__main__":
    main()
