"""What a person sees of an import before it is recorded."""

import zipfile
from collections import Counter
from datetime import date
from pathlib import Path
from typing import NamedTuple

from dealer_assist.game.cards import Cards
from dealer_assist.game.settlement import settle
from dealer_assist.game.wagers import Wager
from dealer_assist.progress import Progress, no_progress
from dealer_assist.services.importing import ImportPlan
from dealer_assist.sheets.files.opening import open_file
from dealer_assist.sheets.findings import Place
from dealer_assist.text.decoding import Encoding, encoding_of


class PreviewRound(NamedTuple):
    label: str
    day: date
    began_ms: int | None
    boxes: int
    dealer_cards: Cards
    net: int
    """As computed, from the players' side."""
    is_new: bool


class ImportPreview(NamedTuple):
    """`days`, `nets` and the wrong payments count only the rounds that would be added."""

    plan: ImportPlan
    rounds: list[PreviewRound]
    days: Counter[date]
    nets: Counter[Wager]
    wrong_payments: list[tuple[Place, int]]
    """Each row's `paid` less its computed net."""
    names: list[str]


def preview_of(plan: ImportPlan, progress: Progress = no_progress) -> ImportPreview:
    rules, rounds, names = plan.sheet.rules, list[PreviewRound](), set[str]()
    nets, wrong_payments = Counter[Wager](), []
    planned = zip(plan.sheet.rounds, plan.days, plan.moments, plan.is_new, strict=True)
    for played, day, moment, is_new in planned:
        progress(len(rounds), len(plan.moments))
        net = 0
        for item in played.boxes:
            result = settle(rules, item.box, played.dealer)
            net += result.net
            names.add(item.box.player)
            if is_new:
                for line in result.lines:
                    nets[line.wager] += line.amount
                if item.paid is not None and item.paid != result.net:
                    wrong_payments.append((item.place, item.paid - result.net))
        boxes, dealer = len(played.boxes), played.dealer_cards
        rounds.append(PreviewRound(played.label, day, moment.began_ms, boxes, dealer, net, is_new))
    days = Counter(each.day for each in rounds if each.is_new)
    # A wrong encoding shows only in names with letters beyond English, so those come first.
    ordered = sorted(names - {""}, key=lambda name: (name.isascii(), name.casefold()))
    return ImportPreview(plan, rounds, days, nets, wrong_payments, ordered)


def guessed_encoding(path: Path) -> Encoding | None:
    """None for a workbook or a Unicode file, which leave nothing to choose."""
    with open_file(path) as file:
        encoding = None if zipfile.is_zipfile(file) else encoding_of(file, path.name)
    return encoding if encoding and encoding.note else None
