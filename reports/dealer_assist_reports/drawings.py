"""Cards, photographs, charts, a QR code and signature lines. None depends on colour."""

from collections.abc import Sequence
from io import BytesIO

from reportlab.lib.colors import Color, black
from reportlab.lib.utils import ImageReader

from dealer_assist.game.cards import HAND_SIZE, SUIT_SYMBOLS, Card, Cards, rank_label
from dealer_assist.statements.ticks import round_ticks
from dealer_assist.text import _
from dealer_assist.text.amounts import number_text
from dealer_assist_reports.grid import Picture
from dealer_assist_reports.page import MARGIN, ReportPage
from dealer_assist_reports.text import NOTE, SMALL, Style

Point = tuple[float, float]

_CARD_WIDTH = 19.5
_RED = Color(0.72, 0.05, 0.1)
_DASHES: tuple[list[float], ...] = ([], [4, 2], [1, 2])


def hand_picture(page: ReportPage, cards: Cards) -> Picture:
    """Five places, with the known cards last: the up card alone leaves four of them empty."""
    width, height, step = _CARD_WIDTH, _CARD_WIDTH * 1.4, _CARD_WIDTH * 1.1
    unseen = HAND_SIZE - len(cards)

    def draw(left: float, top: float) -> None:
        if unseen:
            span = step * (unseen - 1) + width
            page.canvas.setStrokeGray(0.45)
            page.canvas.setLineWidth(0.5)
            page.canvas.setDash(2, 2)
            page.canvas.roundRect(left, top - height, span, height, width / 9)
            page.canvas.setDash([])
            page.label(
                left + span / 2, top - height / 2 - 2.3, _("not shown"), NOTE, "centre", span - 4
            )
        for place, card in enumerate(cards, start=unseen):
            _card(page, card, left + place * step, top - height, width)

    return Picture(height, draw)


def _card(page: ReportPage, card: Card, left: float, bottom: float, width: float) -> None:
    canvas, middle = page.canvas, left + width / 2
    canvas.setStrokeGray(0)
    canvas.setLineWidth(0.6)
    canvas.setFillGray(1)
    canvas.roundRect(left, bottom, width, width * 1.4, width / 9, fill=1)
    canvas.setFillColor(_RED if card[1] in "hd" else black)
    canvas.setFont(page.typeface.bold.fontName, width * 0.54)
    canvas.drawCentredString(middle, bottom + width * 0.82, rank_label(card[0]))
    canvas.setFont(page.typeface.regular.fontName, width * 0.7)
    canvas.drawCentredString(middle, bottom + width * 0.16, SUIT_SYMBOLS[card[1]])


def photograph(page: ReportPage, jpeg: bytes, width: float, most_height: float) -> Picture | None:
    """None if the file is no picture."""
    try:
        image = ImageReader(BytesIO(jpeg))
        image.getRGBData()  # type: ignore[no-untyped-call]
    except Exception:  # ReportLab passes on whatever its decoder raises.
        return None
    across, down = image.getSize()
    scale = min(width / across, most_height / down)

    def draw(left: float, top: float) -> None:
        page.canvas.drawImage(image, left, top - down * scale, across * scale, down * scale)

    return Picture(down * scale, draw)


def line_chart(
    page: ReportPage,
    lines: Sequence[Sequence[Point]],
    x_labels: Sequence[tuple[float, str]],
    height: float,
) -> None:
    """The first line is solid and the others dashed. The y axis shows whole money, and zero."""
    canvas, unit = page.canvas, page.heading.currency.unit
    xs, ys = ([point[axis] for line in lines for point in line] for axis in (0, 1))
    first, span = min(xs), (max(xs) - min(xs)) or 1
    ticks = round_ticks(min(*ys, 0) / unit, max(*ys, 0) / unit)
    names = [number_text(t, len(f"{t:.10f}".rstrip("0").partition(".")[2])) for t in ticks]
    inset = max(page.typeface.width(name, SMALL) for name in names) + 8
    width, rise = page.width - inset - 3, height - 22
    left, bottom = MARGIN + inset, page.reserve(height) - height + 16

    def place(x: float, y: float) -> Point:
        up = (y / unit - ticks[0]) / (ticks[-1] - ticks[0])
        return left + (x - first) / span * width, bottom + up * rise

    for tick, name in zip(ticks, names, strict=True):
        _x, y = place(first, tick * unit)
        canvas.setLineWidth(0.25 if tick else 0.6)
        canvas.setStrokeGray(0.7 if tick else 0)
        canvas.line(left, y, left + width, y)
        page.label(left - 4, y - 2.3, name, SMALL, "right")
    for at, name in x_labels:
        x, half = place(at, 0)[0], page.typeface.width(name, SMALL) / 2
        canvas.setLineWidth(0.4)
        canvas.setStrokeGray(0)
        canvas.line(x, bottom, x, bottom - 3)
        middle = min(max(x, left - inset + half), left + width - half)
        page.label(middle, bottom - 11, name, SMALL, "centre")
    for number, line in enumerate(lines):
        _polyline(page, [place(*point) for point in line], _DASHES[min(number, 2)])


def _polyline(page: ReportPage, points: Sequence[Point], dashes: list[float]) -> None:
    canvas, path = page.canvas, page.canvas.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    canvas.setStrokeGray(0)
    canvas.setLineWidth(0.6 if dashes else 1)
    canvas.setLineJoin(1)
    canvas.setDash(dashes)
    canvas.drawPath(path)
    canvas.setDash([])


def qr_code(page: ReportPage, text: str, side: float) -> Picture:
    # These double the time that ReportLab takes to load, and only the shift report needs them.
    from reportlab.graphics import renderPDF
    from reportlab.graphics.barcode.qr import QrCodeWidget
    from reportlab.graphics.shapes import Drawing

    drawing = Drawing(side, side, initialFontName=page.typeface.regular.fontName)
    drawing.add(QrCodeWidget(text, barLevel="M", barWidth=side, barHeight=side))
    return Picture(side, lambda left, top: renderPDF.draw(drawing, page.canvas, left, top - side))


def signature_lines(page: ReportPage, *signers: str) -> None:
    top, step = page.reserve(48), (page.width + 12) / len(signers)
    bold = Style(7, bold=True)
    for place, signer in enumerate(signers):
        x = MARGIN + 3 + place * step
        page.rule(top - 34, 0.5, x, step - 18)
        page.label(x, top - 43, signer, bold)
        room = step - 24 - page.typeface.width(signer, bold)
        page.label(x + step - 18, top - 43, _("name, signature, date"), NOTE, "right", room)
