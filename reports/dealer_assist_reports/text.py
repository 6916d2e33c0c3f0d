"""The one way that text reaches a page. No markup is read, so what was typed is printed."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterable
from functools import cache, lru_cache
from hashlib import sha256
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from dealer_assist.text import _
from dealer_assist_reports import FONT_FOLDER
from dealer_assist_reports.right_to_left import as_drawn, with_half_spaces

_WORDS = re.compile(r"[^ ]+ *| +")
_IN_BOTH_WEIGHTS = re.compile(r"[ -~♠♥♦♣−—\u00a0«»А-яЁё]*")
"""What nearly every line is made of. It needs no search for a font."""
_SHORT_WORD = re.compile(r"(?<![^ \n])[^ \n]{1,24}(?![^ \n])")
"""Anything longer is a key, a path or the like, which may be broken."""
_LINE_BREAK = re.compile(r"\r\n|[\r\n\u2028\u2029]")
# ReportLab maps characters beyond this wrongly, so that they cannot be searched for or copied.
_LAST_CHARACTER = 0xFFFF


class Style(NamedTuple):
    size: float = 7.5
    bold: bool = False
    grey: float = 0
    """0 is black and 1 is white."""

    @property
    def leading(self) -> float:
        return self.size * 1.25

    def scaled(self, factor: float) -> "Style":
        return self._replace(size=self.size * factor)


BODY = Style()
STRONG = Style(bold=True)
SMALL = Style(6.5)
SMALL_STRONG = Style(6.5, bold=True)
NOTE = Style(6.5, grey=0.3)
PROSE = Style(8.5)


def unbroken(label: str) -> str:
    """It stays on one line, and its column is widened for it."""
    return label.replace(" ", "\u00a0")


@cache
def _font(path: Path) -> TTFont:
    font = TTFont(f"F{sha256(bytes(path)).hexdigest()[:12]}", str(path))
    registerFont(font)
    return font


class Typeface:
    """DejaVu Sans, then the extra font. What neither has is shown by its code: [U+4E2D]."""

    def __init__(self, extra_font: str = "") -> None:
        self.regular = _font(FONT_FOLDER / "DejaVuSans.ttf")
        self.bold = _font(FONT_FOLDER / "DejaVuSans-Bold.ttf")
        self._extra: list[TTFont] = []
        self._unusable = ""
        self.shown_as_codes: dict[str, None] = {}
        """The characters, in the order in which they were met."""
        self._unit_width = lru_cache(maxsize=4096)(self._measure)
        self._runs = lru_cache(maxsize=4096)(self._split_by_font)
        if extra_font:
            try:
                self._extra.append(_font(Path(extra_font)))
            except Exception:
                # The parser fails in many ways on a bad file, and none may hold up a report.
                self._unusable = Path(extra_font).name

    def trouble(self) -> str:
        text = _("The extra font {file} is not a usable TrueType file.")
        return text.format(file=self._unusable) if self._unusable else ""

    def warning(self) -> str:
        """For whoever asked for the report, if any text has been printed as codes."""
        if not self.shown_as_codes:
            return ""
        if lacking := next(filter(_may_be_drawn, self.shown_as_codes), None):
            warning = _(
                "This report prints some letters as codes, such as {code}, because its fonts lack "
                "them. A manager can choose a font that has them in Settings, under Extra font."
            ).format(code=_code(lacking))
            return f"{warning} {self.trouble()}".rstrip()
        return _(
            "This report prints some characters as codes, such as {code}. They are invisible marks "
            "or rare signs, which even the Extra font in Settings cannot print."
        ).format(code=_code(next(iter(self.shown_as_codes))))

    def width(self, text: str, style: Style) -> float:
        return self._unit_width(text, style.bold) * style.size

    def widest_word(self, text: str, style: Style) -> float:
        return max((self.width(word, style) for word in _SHORT_WORD.findall(text)), default=0)

    def fitted(self, text: str, style: Style, room: float) -> Style:
        """Smaller, if that is needed for one line."""
        width = self.width(text, style)
        return style if width <= room else style.scaled(room / width)

    def wrap(self, text: str, style: Style, width: float) -> list[str]:
        """Keeps line breaks and runs of spaces, and breaks a word that is wider than a line."""
        if text.isprintable() and self.width(text, style) <= width:
            return [text]
        paragraphs = _LINE_BREAK.split(text.expandtabs(4))
        return [line for part in paragraphs for line in self._fill(part, style, width)]

    def shorten(self, text: str, style: Style, width: float) -> str:
        first, *more = self.wrap(" ".join(text.split()), style, width - style.size)
        return f"{first}…" if more else first

    def write(self, canvas: Canvas, lines: Iterable[tuple[float, float, str, Style]]) -> None:
        """Each line of text, from its x on the baseline y."""
        pen = canvas.beginText()
        # Naming the ink and the font only when they change speeds up a long listing.
        grey, face = None, None
        for x, y, text, style in lines:
            pen.setTextOrigin(x, y)
            if style.grey != grey:
                pen.setFillGray(grey := style.grey)
            for font, run in self._runs(text, style.bold):
                if (font.fontName, style.size) != face:
                    face = font.fontName, style.size
                    pen.setFont(*face)
                pen.textOut(run)
        canvas.drawText(pen)

    def _fill(self, text: str, style: Style, width: float) -> list[str]:
        lines, room = [""], width
        for word in _WORDS.findall(text):
            if (wanted := self.width(word.rstrip(" "), style)) > width:
                lines[-1:] = self._break(lines[-1] + word, style, width)
                room = width - self.width(lines[-1], style)
                continue
            if lines[-1] and wanted > room:
                lines.append("")
                room = width
            lines[-1] += word
            room -= self.width(word, style)
        return [line.rstrip(" ") for line in lines]

    def _break(self, text: str, style: Style, width: float) -> list[str]:
        lines: list[str] = []
        start, end = 0, len(text.rstrip(" "))
        edges = [0, *accumulate(self.width(character, style) for character in text[:end])]
        while True:
            stop = max(bisect(edges, edges[start] + width) - 1, start + 1)
            # Letters that join can be wider together than apart.
            while stop > start + 1 and self.width(text[start:stop], style) > width:
                stop -= 1
            if stop >= end:
                return [*lines, text[start:]]
            lines.append(text[start:stop])
            start = stop

    def _measure(self, text: str, bold: bool) -> float:
        return sum(font.stringWidth(run, 1) for font, run in self._runs(text, bold))

    def _split_by_font(self, text: str, bold: bool) -> tuple[tuple[TTFont, str], ...]:
        first = self.bold if bold else self.regular
        if _IN_BOTH_WEIGHTS.fullmatch(text):
            return ((first, text),)
        legible = "".join(map(self._legible, with_half_spaces(unicodedata.normalize("NFC", text))))
        # A font may have a letter and lack its joined forms.
        drawn = "".join(c if self._font_with(c, first) else _unjoined(c) for c in as_drawn(legible))
        runs = groupby(drawn, key=lambda character: self._font_with(character, first) or first)
        return tuple((font, "".join(run)) for font, run in runs)

    def _font_with(self, character: str, first: TTFont) -> TTFont | None:
        fonts = (first, self.regular, *self._extra)
        return next((font for font in fonts if font.face.charToGlyph.get(ord(character))), None)

    def _legible(self, character: str) -> str:
        if _may_be_drawn(character) and self._font_with(character, self.regular):
            return character
        self.shown_as_codes[character] = None
        return _code(character)


def _may_be_drawn(character: str) -> bool:
    # Control and direction marks would be invisible, and could disguise a name.
    return ord(character) <= _LAST_CHARACTER and not unicodedata.category(character).startswith("C")


def _code(character: str) -> str:
    return f"[U+{ord(character):04X}]"


def _unjoined(form: str) -> str:
    return unicodedata.normalize("NFKC", form)[::-1]
