"""What Practice draws with the felt's own cards and lettering."""

from collections.abc import Iterator, Sequence

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import HAND_SIZE, Cards
from dealer_assist.game.explanation import describe
from dealer_assist.game.rules import Rules
from dealer_assist.game.settlement import staked
from dealer_assist.game.wagers import Wager
from dealer_assist.practice.calls import Call
from dealer_assist.practice.cases import CallCase
from dealer_assist.practice.in_view import InView
from dealer_assist.statements.practice import ScoreTable
from dealer_assist.text import _, ngettext
from dealer_assist.ui.felt.canvas import Face, Shape
from dealer_assist.ui.felt.faces import (
    BoxTitle,
    CardBack,
    CardFace,
    Ground,
    Lettering,
    NamedAmount,
    Plate,
    Stamp,
)
from dealer_assist.ui.felt.pen import LEFT, RIGHT, Area
from dealer_assist.ui.felt.result import line_name

TABLE_SIZE = (1180, 112)
PICTURE_SIZE = (1040, 350)
"""The least room that each needs."""
_FACE_UP, _BUYING, _EMPTY = 1.6, 1.35, 0.4
"""A place's share of the table's width, beside one whose cards are face down."""
_WIDEST_PLACE = 190
_BIG_CARD = (90, 126)


def table_shapes(rules: Rules, seen: InView, width: float, height: float) -> Iterator[Shape]:
    """The table itself: the dealer's cards, then each box. Cards to be read get the most room."""
    yield _cloth("felt_edge", width, height)
    in_play = {box.number: box for box in seen.boxes}
    boxes = [in_play.get(number) or Box(number, 0) for number in range(1, rules.boxes + 1)]
    shares = [_FACE_UP, *map(_share_of, boxes)]
    unit = min((width - 6) / sum(shares), _WIDEST_PLACE)
    left = (width - unit * sum(shares)) / 2
    for number, share in enumerate(shares):
        area = (left + 3, 4, unit * share - 6, height - 8)
        left += unit * share
        if number:
            yield from _box_shapes(rules, boxes[number - 1], area)
        else:
            yield from _dealer_shapes(seen.dealer, area)


def _share_of(box: Box) -> float:
    if box.shown:
        return _FACE_UP
    return _BUYING if box.exchange else 1 if box.ante else _EMPTY


def _cloth(colour: str, width: float, height: float) -> Shape:
    """It overhangs, so that its corners are square."""
    return Shape((-8, -8, width + 16, height + 16), Ground(colour))


def _dealer_shapes(cards: Cards, area: Area) -> Iterator[Shape]:
    left, top, width, height = area
    title = _("ON THE TABLE: dealer") if cards else _("ON THE TABLE")
    yield Shape((left + 4, top + 2, width - 8, 24), Lettering(title, 15, "on_felt", LEFT, True))
    if cards:
        yield from _row_of(_hand(cards), (left, top + 30, width, height - 34))
    else:
        words = Lettering(_("Enter these stakes below."), 14, "on_felt", LEFT)
        yield Shape((left + 4, top + 30, width - 8, 22), words)


def _hand(face_up: Cards) -> list[Face]:
    return [*[CardBack()] * (HAND_SIZE - len(face_up)), *map(CardFace, face_up)]


def _row_of(hand: Sequence[Face], area: Area) -> Iterator[Shape]:
    left, top, width, height = area
    pitch = min(width / len(hand), height * 0.78)
    for place, face in enumerate(hand):
        yield Shape((left + place * pitch + 1, top, pitch - 2, min(height, pitch * 1.75)), face)


def _box_shapes(rules: Rules, box: Box, area: Area) -> Iterator[Shape]:
    left, top, width, height = area
    yield Shape(area, Plate(box.ante > 0, focused=False))
    yield Shape((left + 5, top + 4, 24, 22), BoxTitle(box.number, "", False, False, False))
    if stamp := _move(rules, box):
        yield Shape((left + 32, top + 4, width - 38, 22), stamp)
    if box.shown:
        yield from _row_of(_hand(box.shown), (left + 4, top + 30, width - 8, height - 34))
        return
    stakes = [(wager, amount) for wager, amount in box.stakes.items() if amount]
    for place, (wager, amount) in enumerate(stakes):
        face = NamedAmount(wager.label, rules.currency.text(amount))
        yield Shape((left + 7, top + 29 + place * 24, width - 14, 24), face)


def _move(rules: Rules, box: Box) -> Stamp | None:
    if box.meter and box.first_cards:
        words = _("CLAIMS, BUYS {count}. METER {amount}")
        return Stamp(
            words.format(count=box.exchange, amount=rules.currency.text(box.meter)), "warning", 14
        )
    if box.meter and box.shown:
        return Stamp(
            _("METER {amount}").format(amount=rules.currency.text(box.meter)), "warning", 14
        )
    if box.first_cards:
        return Stamp(_("CLAIMS, BUYS {count}").format(count=box.exchange), "warning", 14)
    if box.blind:
        return Stamp(_("BLIND"), "warning", 14, filled=False)
    if box.exchange:
        moves = {
            None: _("BUYS {count}"),
            Decision.BET: _("BUYS {count}, BETS"),
            Decision.FOLD: _("BUYS {count}, FOLDS"),
        }
        return Stamp(moves[box.decision].format(count=box.exchange), "warning", 14)
    if box.decision is Decision.FOLD:
        return Stamp(_("FOLDS"), "bad", 14)
    return Stamp(_("BETS"), "text", 14, filled=False) if box.decision else None


def case_shapes(case: CallCase, call: Call | None, width: float, height: float) -> Iterator[Shape]:
    """Nothing names a hand or a result while a `call` is being made."""
    yield _cloth("felt", width, height)
    across, down = _BIG_CARD
    left, top = (width - PICTURE_SIZE[0]) / 2 + 280, (height - PICTURE_SIZE[1]) / 2
    called, is_before_exchange = call is None, call in (Call.PAY_FIRST, Call.FEE)
    hands = (
        (_("Dealer"), case.dealer[-1:] if is_before_exchange else case.dealer),
        (_("Player"), (case.box.first_cards if is_before_exchange else case.box.cards) or ()),
    )
    for line, (whose, cards) in enumerate(hands):
        at = top + 6 + line * (down + 44)
        title = _("{whose}: {hand}").format(whose=whose, hand=describe(cards)) if called else whose
        yield Shape((left, at, 480, 32), Lettering(title, 19, "on_felt", LEFT, True))
        for place, face in enumerate(_hand(cards)):
            yield Shape((left + place * (across + 7), at + 34, across, down), face)
    yield from _panel(_("Stakes"), _stakes(case), (left - 270, top + 40, 246, 296))
    if called:
        money, lines = case.rules.currency.text, case.settlement.lines
        orders = [(line_name(line), money(line.chips)) for line in lines]
        yield from _panel(_("Settlement"), orders, (left + 504, top + 40, 246, 296))
    elif posted := _posted(case):
        yield from _panel(_("Posted at the table"), posted, (left + 504, top + 40, 246, 296))


def _stakes(case: CallCase) -> list[tuple[str, str]]:
    """The fee is for the trainee to work out."""
    box, money = case.box, case.rules.currency.text
    stakes = staked(case.rules, box).items()
    rows = [(wager.label, money(n)) for wager, n in stakes if n and wager is not Wager.FEE]
    cards = ngettext("{count} card", "{count} cards", box.exchange).format(count=box.exchange)
    return [*rows, (_("Exchange"), cards)] if box.exchange else rows


def _posted(case: CallCase) -> list[tuple[str, str]]:
    posted = {
        _("Most the Bet pays"): case.rules.max_bet_payout,
        _("Most the bonus pays"): case.rules.max_bonus_payout,
        _("Jackpot meter"): case.box.meter,
    }
    return [(name, case.rules.currency.text(amount)) for name, amount in posted.items() if amount]


def _panel(title: str, rows: Sequence[tuple[str, str]], area: Area) -> Iterator[Shape]:
    left, top, width, _height = area
    yield Shape(area, Plate(in_play=True, focused=False))
    yield Shape((left + 14, top + 8, width - 28, 30), Lettering(title, 17, "text", LEFT, True))
    for place, row in enumerate(rows):
        yield Shape((left + 14, top + 46 + place * 42, width - 28, 36), NamedAmount(*row))


def score_shapes(tables: Sequence[ScoreTable], width: float, height: float) -> Iterator[Shape]:
    """Side by side."""
    yield _cloth("felt", width, height)
    across = min((width - 12) / len(tables), 640)
    pitch = min((height - 36) / (1 + max(len(table.rows) for table in tables)), 38)
    for place, (titles, rows) in enumerate(tables):
        left = (width - across * len(tables)) / 2 + place * across
        yield Shape((left + 6, 12, across - 12, height - 24), Plate(in_play=True, focused=False))
        name_room = (across - 40) * 0.38
        room = (across - 40 - name_room) / (len(titles) - 1)
        for line, (name, *figures) in enumerate((titles, *rows)):
            top, ink = 18 + line * pitch, "text" if line else "accent"
            yield Shape(
                (left + 20, top, name_room, pitch), Lettering(name, 15, ink, LEFT, not line)
            )
            for column, figure in enumerate(figures):
                area = (left + 20 + name_room + column * room, top, room, pitch)
                yield Shape(area, Lettering(figure, 15 if line else 13, ink, RIGHT))
