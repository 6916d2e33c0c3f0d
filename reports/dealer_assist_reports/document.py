"""What every report shares: the file, its title block, its integrity result and attachments."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any, Generic, NamedTuple, TypeVar, cast

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from dealer_assist import __version__
from dealer_assist.integrity.signing.certificates import PdfSigner
from dealer_assist.integrity.signing.signatures import sign_pdf
from dealer_assist.journal.events.house import Paper
from dealer_assist.statements.heading import Heading
from dealer_assist.text import _
from dealer_assist.text.language import current_language
from dealer_assist_reports.grid import Cell, GridColumn, GridRow, Text, untitled
from dealer_assist_reports.page import ReportPage
from dealer_assist_reports.text import NOTE, SMALL, SMALL_STRONG, Style, Typeface, unbroken

_SIZES = {Paper.A4: A4, Paper.LETTER: LETTER}
# Saving reads each font file through a position that all documents share.
_SAVING = Lock()
# Seven-bit streams are a quarter larger, and slow to encode.
rl_config.useA85 = 0
_Statement = TypeVar("_Statement")


class Report(NamedTuple, Generic[_Statement]):
    statement: _Statement
    lay_out: Callable[[ReportPage, _Statement], None]


@contextmanager
def document(
    path: Path, heading: Heading, paper: Paper, extra_font: str, signer: PdfSigner | None
) -> Iterator[ReportPage]:
    """Yield the first page. The file is written and signed only if the block raises no error."""
    typeface, size = Typeface(extra_font), _SIZES[paper]
    # Else every page would name Helvetica, which is not embedded. The stubs mistype this argument.
    canvas = Canvas(
        str(path),
        size,
        initialFontName=cast(Any, typeface.regular.fontName),
        lang=current_language(),
    )
    canvas.setTitle(_encodable(f"{heading.title}, {heading.table}"))
    canvas.setAuthor(_encodable(heading.author))
    canvas.setSubject(heading.period)
    canvas.setCreator(f"Dealer Assist {__version__}")  # Not translated: it is a name.
    page = ReportPage(canvas, size, typeface, heading, signer.fingerprint if signer else "")
    yield page
    if typeface.shown_as_codes:
        page.note(
            _(
                "A code in square brackets, beginning U+, stands for a character that the fonts "
                "lack."
            )
            + " "
            + (typeface.trouble() or _("A manager can add a font in the settings."))
        )
    page.finish()
    with _SAVING:
        canvas.save()
    if signer:
        sign_pdf(path, signer)


def title_block(page: ReportPage, remarks: Iterable[str] = ()) -> None:
    heading = page.heading
    page.table(
        [GridColumn("", 3), GridColumn("", 2, figures=True)],
        [GridRow([Text(heading.title, Style(16, bold=True)), _casino(page)], rule=0)],
        padding=1,
    )
    page.rule(page.top, 1.25)
    page.top -= 2
    particulars(page)
    for remark in remarks:
        page.text(remark)


def particulars(page: ReportPage) -> None:
    """What the report covers, and at once whatever is wrong with the record."""
    heading = page.heading
    verdict = Text(heading.verdict.headline, SMALL_STRONG)
    pairs: list[tuple[tuple[str, Cell], tuple[str, Cell]]] = [
        ((_("Table"), heading.table), (_("Rule set"), heading.rule_sets)),
        ((_("Period"), heading.period), (_("Author"), heading.author)),
        ((_("Time zone"), heading.time_zone), (_("Integrity"), verdict)),
        ((_("Currency"), heading.currency.code), (_("Signs"), heading.side)),
    ]
    rows = (
        GridRow([Text(unbroken(a), NOTE), b, Text(unbroken(c), NOTE), d], rule=0)
        for (a, b), (c, d) in pairs
    )
    page.table(untitled(43, 215, 40, 225), rows, SMALL, padding=0.6)
    page.top -= 2
    findings(page)


def findings(page: ReportPage) -> None:
    if not page.heading.verdict.sound:
        page.section(_("What is wrong with the record"), keep=12)
        page.lines(page.heading.verdict.lines, SMALL, shaded=True)


def closing(page: ReportPage) -> None:
    """What was checked. A fault does not wait for the end: the title block has already told it."""
    if page.heading.verdict.sound:
        page.section(_("Integrity"), keep=12)
        page.lines(page.heading.verdict.lines, SMALL, padding=0.6)


# Not translated: these are the names that the PDF format gives.
def attach(page: ReportPage, name: str, content: bytes, description: str) -> None:
    """Embed the document's one attachment."""
    stream = pdfdoc.PDFStream(content=content, filters=[pdfdoc.PDFZCompress])
    stream.dictionary["Type"] = pdfdoc.PDFName("EmbeddedFile")
    stream.dictionary["Params"] = pdfdoc.PDFDictionary({"Size": len(content)})
    specification = {
        "Type": pdfdoc.PDFName("Filespec"),
        "F": pdfdoc.PDFString(name),
        "UF": pdfdoc.PDFString(name),
        "Desc": pdfdoc.PDFString(description),
        "EF": pdfdoc.PDFDictionary({"F": stream}),
    }
    names = pdfdoc.PDFArray([pdfdoc.PDFString(name), pdfdoc.PDFDictionary(specification)])
    files = pdfdoc.PDFDictionary({"EmbeddedFiles": pdfdoc.PDFDictionary({"Names": names})})
    page.canvas.setCatalogEntry("Names", files)


def _casino(page: ReportPage) -> list[Text]:
    style = Style(10, bold=True)
    lines = page.typeface.wrap(page.heading.casino, style, page.width * 0.38)
    # The empty line brings the name down to the title's baseline.
    return [Text("", Style(4.6)), *(Text(line, style) for line in lines)]


def _encodable(text: str) -> str:
    return text.encode("utf-8", "replace").decode("utf-8")
