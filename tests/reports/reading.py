"""Making a report and reading it back as a person would."""

import re
from decimal import Decimal
from functools import cached_property
from itertools import count

from pypdf import PdfReader

from dealer_assist.services.reports.printing import write_report
from dealer_assist.services.reports.request import ReportKind, ReportRequest

_serial = count(1)


class Pdf:
    def __init__(self, path):
        self.path, self.reader = path, PdfReader(path)

    @cached_property
    def pages(self):
        return [" ".join(page.extract_text().split()) for page in self.reader.pages]

    @property
    def text(self):
        return " ".join(self.pages)

    def __contains__(self, wanted):
        """Wherever the lines happen to break."""
        return "".join(wanted.split()) in self.text.replace(" ", "")

    def __repr__(self):
        return self.text

    def section(self, title, until):
        return self.text.split(title, 1)[1].split(until, 1)[0]

    def amounts(self, label, after=""):
        """The amounts that follow a label, in cents."""
        text = self.text[self.text.index(after) :]
        found = re.search(rf"{re.escape(label)}((?: [+−]?[\d,]+\.\d\d)+)", text)
        return [cents(amount) for amount in found[1].split()]

    def everything(self):
        """All that the file could reveal: text, metadata and attachments."""
        attached = (b"".join(parts).decode() for parts in self.reader.attachments.values())
        return " ".join([self.text, *map(str, self.reader.metadata.values()), *attached])


def cents(text):
    return int(Decimal(text.replace(",", "").replace("−", "-")) * 100)


def report(folder, kind, **fields):
    path = folder.parent / f"{kind}-{next(_serial)}.pdf"
    write_report(folder, ReportRequest(ReportKind(kind), **fields), path, "Test Author")
    return Pdf(path)
