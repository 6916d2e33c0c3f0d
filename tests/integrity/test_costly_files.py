"""Small files that would unpack or parse to gigabytes."""

import struct
import zlib
from functools import cache

import pytest

from tests.memory_cap import run_capped

MB = 1_000_000


@cache
def packed(size, filling=b" "):
    data = zlib.compress(filling * (size // len(filling)))
    return b"<< /Filter /FlateDecode /Length %d >>\nstream\n%s\nendstream" % (len(data), data)


def pdf(streams, pages=(b"",), names=b""):
    """The streams are objects 3, 4 and so on."""
    first_page = len(streams) + 3
    kids = b" ".join(b"%d 0 R" % (first_page + n) for n in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R /Names << /EmbeddedFiles << /Names [%s] >> >> >>" % names,
        b"<< /Type /Pages /Count %d /Kids [%s] >>" % (len(pages), kids),
        *streams,
        *(b"<< /Type /Page /Parent 2 0 R %s >>" % page for page in pages),
    ]
    content, index = bytearray(b"%PDF-1.4\n"), b"0000000000 65535 f \n"
    for number, body in enumerate(objects, start=1):
        index += b"%010d 00000 n \n" % len(content)
        content += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    ending = b"xref\n0 %d\n%strailer\n<< /Root 1 0 R /Size %d >>\nstartxref\n%d\n%%%%EOF\n"
    return content + ending % (len(objects) + 1, index, len(objects) + 1, len(content))


def attachments(count, size):
    name = b"(evidence.json) << /F (evidence.json) /EF << /F %d 0 R >> >> "
    return pdf([packed(size)] * count, names=b"".join(name % (3 + n) for n in range(count)))


def page(stream, font=b""):
    return b"/Contents %d 0 R /Resources << /Font << /F1 << /Subtype /Type1 %s >> >> >>" % (
        3 + stream,
        font,
    )


def packed_objects(count):
    """Each page is in an object stream of its own, with a megabyte of empty strings."""
    content, index = bytearray(b"%PDF-1.5\n"), bytearray(6)

    def add(body):
        number = len(index) // 6
        index.extend(struct.pack(">BIB", 1, len(content), 0))
        content.extend(b"%d 0 obj\n%s\nendobj\n" % (number, body))
        return number

    kids = b" ".join(b"%d 0 R" % (4 + 2 * n) for n in range(count))
    add(b"<< /Type /Catalog /Pages 2 0 R >>")
    add(b"<< /Type /Pages /Count %d /Kids [%s] >>" % (count, kids))
    strings = (b"[" + b"()" * 49_000 + b"]") * 10
    for n in range(count):
        data = zlib.compress(b"%-7d 0 << /Type /Page /X [%s] >>" % (4 + 2 * n, strings))
        head = b"/Type /ObjStm /N 1 /First 10 /Filter /FlateDecode /Length %d" % len(data)
        number = add(b"<< %s >>\nstream\n%s\nendstream" % (head, data))
        index.extend(struct.pack(">BIB", 2, number, 0))
    start = len(content)
    head = b"/Type /XRef /W [1 4 1] /Root 1 0 R /Size %d /Length %d" % (len(index) // 6, len(index))
    add(b"<< %s >>\nstream\n%s\nendstream" % (head, index))
    return content + b"startxref\n%d\n%%%%EOF\n" % start


AS_EVIDENCE = {
    "40 large attachments": lambda: attachments(40, 70 * MB),
    "one large attachment": lambda: attachments(1, 70 * MB),
    "many within the limit": lambda: attachments(100, 8 * MB),
}
AS_CHECKPOINT = {
    "large pages": lambda: pdf([packed(70 * MB)] * 40, [page(n) for n in range(40)]),
    "many small pages": lambda: pdf([packed(MB // 3, b"q ")] * 99, [page(n) for n in range(99)]),
    "one page many times": lambda: pdf([packed(MB // 3, b"q ")], [page(0)] * 99),
    "a crowded page": lambda: pdf([packed(MB - 9, b"()Tj ")], [page(0)]),
    "packed objects": lambda: packed_objects(40),
    "a large font": lambda: pdf([packed(9), packed(70 * MB)], [page(0, b"/ToUnicode 4 0 R")]),
}


@pytest.mark.parametrize("kind", AS_EVIDENCE | AS_CHECKPOINT)
def test_a_pdf_is_refused_in_little_memory(tmp_path, kind):
    path = tmp_path / "given.pdf"
    path.write_bytes((AS_EVIDENCE | AS_CHECKPOINT)[kind]())
    done = run_capped("verify", *(["--checkpoint"] if kind in AS_CHECKPOINT else []), path)
    assert done.returncode == 2 and "unpacks to more than a report" in done.stderr
