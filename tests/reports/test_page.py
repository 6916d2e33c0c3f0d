from types import SimpleNamespace

import pytest
from reportlab.pdfgen.canvas import Canvas

from dealer_assist_reports.page import ReportPage
from dealer_assist_reports.text import Typeface
from tests.reports.reading import Pdf

HEADING = SimpleNamespace(marks=(), casino="C", title="T", period="P", table="1", printed="now")


@pytest.mark.parametrize("room", range(50, 130, 10))
def test_a_title_is_never_left_alone_at_the_foot_of_a_page(tmp_path, room):
    canvas = Canvas(str(tmp_path / "page.pdf"), (612, 792))
    page = ReportPage(canvas, (612, 792), Typeface(), HEADING)
    page.top -= page.room - room
    page.section("Timeline")
    page.text("\n".join(f"line{n}" for n in range(7)))
    page.finish()
    canvas.save()
    pdf = Pdf(tmp_path / "page.pdf")
    assert ["Timeline" in text for text in pdf.pages] == ["line0" in text for text in pdf.pages]
    assert all(pdf.text.count(f"line{n}") == 1 for n in range(7))
