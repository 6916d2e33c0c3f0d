"""A card reader's code map: what the reader types for each card."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from dealer_assist.game.cards import DECK, Card, card_label, cards_label
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import CardCodesLoaded
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials, Station
from dealer_assist.sheets.files.cells import LeftOutRow, StruckCell
from dealer_assist.sheets.files.opening import open_file, sheet_file
from dealer_assist.sheets.findings import quoted
from dealer_assist.sheets.values.cards import read_cards
from dealer_assist.text import _, ngettext

LARGEST_BYTES = 500_000
_SHORTEST_CODE, _LONGEST_CODE = 3, 64
_MOST_PROBLEMS = 3
_SEPARATORS = ",;\t| "
_ROUNDED_BY_A_SPREADSHEET = re.compile(r"\d[.,]\d+E\+\d+|\dE\+\d+")
_Rows = list[list[str]]


def read_code_map(path: Path) -> dict[str, str]:
    """Cards by code, in capitals. A card may have several codes, and every card must have one."""
    try:
        rows = _read_rows(path)
    except Refusal as refusal:
        if refusal.code != "bad_sheet":
            raise
        text = _("{name} is not a CSV, TSV or xlsx code map.")
        raise Refusal("bad_codes", text.format(name=path.name)) from refusal
    codes, problems = _codes(rows)
    missing = [card for card in DECK if card not in codes.values()]
    if not codes and not problems:
        problems = [_("It needs a code and a card on each line, such as 4001,As.")]
    elif missing and not problems:
        text = _("There is no code for {cards}.")
        if len(missing) > 8:
            text = _("There is no code for {cards} and {count} more.")
        problems = [text.format(cards=cards_label(missing[:8]), count=len(missing) - 8)]
    if (count := len(problems)) > _MOST_PROBLEMS:
        in_all = ngettext("({count} problem in all.)", "({count} problems in all.)", count)
        problems[_MOST_PROBLEMS:] = [in_all.format(count=count)]
    if problems:
        raise Refusal("bad_codes", " ".join(problems))
    return codes


def save_code_map(station: Station, codes: dict[str, str], who: Credentials | None = None) -> None:
    """An empty map turns the reader off."""
    station.record(CardCodesLoaded(codes), by=station.require(Permission.MANAGE, who))


def _read_rows(path: Path) -> _Rows:
    """A code is plain ASCII, so a guessed encoding cannot change a map and needs no note."""
    with open_file(path) as content:
        size = content.seek(0, 2)
        if size > LARGEST_BYTES:
            text = _("A code map is at most {size} KB.")
            raise Refusal("bad_codes", text.format(size=LARGEST_BYTES // 1000))
        pages = sheet_file(content, path.name, _SEPARATORS, _pairs_in).worksheets() if size else []
        by_title = {title: list(rows) for title, rows in pages}
    maps = [title for title, rows in by_title.items() if _pairs_in(rows)]
    if len(maps) > 1:
        message = _("The worksheets {first} and {second} both hold cards. Keep only one of them.")
        raise Refusal("bad_codes", message.format(first=quoted(maps[0]), second=quoted(maps[1])))
    return max(by_title.values(), key=_pairs_in, default=[])


def _pairs_in(rows: Iterable[list[str]]) -> int:
    """The right separator gives the most cards a cell of their own."""
    return sum(map(_holds_pair, rows))


def _card_in(cell: str) -> Card | None:
    with suppress(Refusal, ValueError):
        [card] = read_cards(cell.strip())
        return card
    return None


def _holds_pair(row: list[str]) -> bool:
    return sum(bool(cell.strip()) for cell in row) > 1 and any(map(_card_in, row))


def _columns(rows: _Rows) -> tuple[int, int, int]:
    """The first row of the body, the code's column and the card's."""
    for place, row in enumerate(rows):
        titles = [cell.strip("\ufeff \xa0").casefold() for cell in row]
        if "code" in titles and "card" in titles:
            return place + 1, titles.index("code"), titles.index("card")
    first = next((place for place, row in enumerate(rows) if _holds_pair(row)), len(rows))
    used = sorted({n for row in rows[first:] for n, cell in enumerate(row) if cell.strip()})
    if len(used) > 2:
        raise Refusal("bad_codes", _("With more than two columns, head two of them code and card."))
    code, card = used if len(used) == 2 else (0, 1)
    cards_in = [sum(bool(_card_in(_cell(row, n))) for row in rows[first:]) for n in (code, card)]
    return (first, card, code) if cards_in[0] > cards_in[1] else (first, code, card)


def _cell(row: list[str], column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def _codes(rows: _Rows) -> tuple[dict[str, str], list[str]]:
    first, code_column, card_column = _columns(rows)
    codes: dict[str, str] = {}
    problems = []
    for number, row in enumerate(rows[first:], start=first + 1):
        code, written = _cell(row, code_column).upper(), _cell(row, card_column)
        if (
            not (code or written)
            or code == "CODE"
            or (code.startswith("#") and not _card_in(written))
        ):
            continue
        card = _card_in(written)
        if isinstance(row, LeftOutRow) or any(isinstance(cell, StruckCell) for cell in row):
            message = _("Line {line} is hidden or struck out. Delete it, or show it plainly.")
            problems.append(message.format(line=number))
        elif card is None:
            problems.append(_why_no_card(number, written))
        elif problem := _code_problem(number, code, card, codes):
            problems.append(problem)
        else:
            codes[code] = card
    return codes, problems


def _why_no_card(line: int, written: str) -> str:
    if not written:
        return _("Line {line} has no card.").format(line=line)
    try:
        read_cards(written)
    except Refusal as refusal:
        # The cause may not show on the screen: a Cyrillic letter, or a lost suit symbol.
        if not written.isascii() or "?" in written:
            return _("Line {line}: {cause}").format(line=line, cause=refusal.message)
    return _("Line {line}: {text} is not one card.").format(line=line, text=quoted(written))


def _code_problem(line: int, code: str, card: Card, codes: dict[str, str]) -> str | None:
    def worded(text: str, **more: object) -> str:
        return text.format(line=line, code=quoted(code), **more)

    if _ROUNDED_BY_A_SPREADSHEET.fullmatch(code):
        return worded(
            _(
                "Line {line}: the code {code} was rounded by a spreadsheet: "
                "format that column as text."
            )
        )
    if not re.fullmatch("[!-~]*", code):
        return worded(
            _(
                "Line {line}: the code {code} may hold only Latin letters, digits and signs, "
                "with no space."
            )
        )
    # A shorter one could be two keys that a quick dealer means otherwise.
    if not _SHORTEST_CODE <= len(code) <= _LONGEST_CODE and code != card.upper():
        text = ngettext(
            "Line {line}: the code {code} must have {least} to {most} character.",
            "Line {line}: the code {code} must have {least} to {most} characters.",
            _LONGEST_CODE,
        )
        return worded(text, least=_SHORTEST_CODE, most=_LONGEST_CODE)
    # The table takes a point and a comma for the same key.
    for same in (code, code.replace(".", ","), code.replace(",", ".")):
        if codes.get(same, card) != card:
            text = _("Line {line}: the code {code} already means {card}.")
            return worded(text, card=card_label(Card(codes[same])))
    return None
