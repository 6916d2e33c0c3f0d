"""PDF layout. Reports lay out statements and calculate nothing."""

from pathlib import Path

# The windows load these too, so this module must not import ReportLab.
FONT_FOLDER = Path(__file__).parent / "fonts"
