"""Which encoding a file is in. Hand sheets, rule files and card readers' maps all ask here."""

import re
from typing import BinaryIO, NamedTuple

import chardet

from dealer_assist.text import _

_BLOCK_BYTES = 50_000
_FOREIGN_WORD = re.compile(r"[a-zA-Z]{0,20}[^\x00-\x7f](?: ?[^\x00-@|]){0,20}")


class Encoding(NamedTuple):
    name: str
    note: str | None = None
    """To be shown, if the name is only a guess."""


def encoding_of(file: BinaryIO, file_name: str, code_page: str | None = None) -> Encoding:
    """`code_page` is what the user gave with --encoding. A file marked as Unicode overrules it."""
    sample = _sample(file)
    found = chardet.detect(
        sample,
        max_bytes=len(sample) + 1,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        # chardet takes a lone Russian word for Vietnamese.
        exclude_encodings=["cp1258"],
        compat_names=False,
    )["encoding"]
    if found and found.startswith("utf") and found != "utf-8":
        return Encoding(found)
    if code_page or found is None or found in ("ascii", "utf-8"):
        return Encoding(code_page or "utf-8")
    word = _FOREIGN_WORD.search(sample.decode(found, "replace"))
    note = _(
        "{file!r} is not Unicode, so it is read as {encoding}, which gives {word!r}. If that is "
        "wrong, save the file as UTF-8, or give settle or import its code page with --encoding."
    )
    told = note.format(file=file_name, encoding=found, word=word[0]) if word else None
    return Encoding(found, told)


def _sample(file: BinaryIO) -> bytes:
    """A year's sheet is too large to hold, and its first accent may come late."""
    file.seek(0)
    earlier = block = b""
    while block.isascii() and (following := file.read(_BLOCK_BYTES)):
        earlier, block = block, following
    # The word with that accent may reach into the blocks on either side.
    return earlier + block + file.read(_BLOCK_BYTES)
