"""A journal's signed head, as text that can be printed, retyped or scanned.

The letters are Crockford's base 32, which has no I, L, O or U to mistake. Each line ends in four
check letters, so a slip of the hand is told from a changed journal, and is located.
"""

import base64
import codecs
import re
import struct
import unicodedata
from enum import StrEnum
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.evidence.reading import is_pdf, read_given
from dealer_assist.journal.chain import entry_of
from dealer_assist.journal.events.house import Sealed
from dealer_assist.journal.faults import Damaged, NewerFormat
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.seals import is_signed, seal_message
from dealer_assist.journal.walk import walk
from dealer_assist.text import _

LARGEST_TEXT_BYTES = 1024 * 1024

_TITLE = "DEALER ASSIST CHECKPOINT"  # Not translated: it is part of the format.
_FIELDS = struct.Struct(">16s5sq32s64s")
_LINES, _LINE_BYTES, _LINE_LETTERS, _CHECK_LETTERS = 5, 25, 40, 4
_STANDARD, _CROCKFORD = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_TO_CROCKFORD = str.maketrans(_STANDARD, _CROCKFORD)
_FROM_CROCKFORD = str.maketrans(_CROCKFORD, _STANDARD)
# Letters that look alike, on a Latin or a Cyrillic keyboard.
_LOOK_ALIKES = str.maketrans("OILUАВЕКМНОРСТХУ", "011VABEKMH0PCTXY")


def _plain(text: str) -> str:
    uncoloured = re.sub(r"\x1b\[[0-9;]*[mK]", "", text)
    letters = unicodedata.normalize("NFKC", uncoloured).upper().translate(_LOOK_ALIKES)
    return re.sub("[^0-9A-Z]", "", letters)


_HEADING = re.compile(r"(\d{1,4})ENTRY(\d{1,18})" + _plain("CODE"))


class DeskPlace(StrEnum):
    """The last line of a desk's checkpoint on a shift report: where that journal belongs."""

    BESIDE = "DESK BESIDE THE TABLE"
    APART = "DESK APART FROM THE TABLE"


class Checkpoint(NamedTuple):
    """A seal, with all that it signs."""

    journal: str
    seq: int
    round: int
    """0 for a seal outside any round."""
    at_ms: int
    head: bytes
    signature: bytes
    place: DeskPlace | None = None

    def is_signed_by(self, public_key: str) -> bool:
        message = seal_message(self.journal, self.seq, self.round, self.at_ms, self.head)
        return is_signed(public_key, message, self.signature)

    @property
    def text(self) -> str:
        fields = (bytes.fromhex(self.journal), self.round.to_bytes(5), *self[3:6])
        packed = _FIELDS.pack(*fields)
        lines = [f"{_TITLE} 1", f"ENTRY {self.seq} CODE"]  # Not translated: it is parsed.
        for place in range(_LINES):
            letters = _letters(packed[place * _LINE_BYTES :][:_LINE_BYTES])
            groups = [letters[start : start + 5] for start in range(0, _LINE_LETTERS, 5)]
            lines.append(" ".join([*groups, _check_letters(self.seq, place, letters)]))
        return "\n".join([*lines, self.place] if self.place else lines)


def _letters(data: bytes) -> str:
    return base64.b32encode(data).decode().translate(_TO_CROCKFORD)


def _check_letters(seq: int, place: int, letters: str) -> str:
    return _letters(sha256(f"{seq} {place + 1} {letters}".encode()).digest())[:_CHECK_LETTERS]


def checkpoint_of(journal: Journal, upto_seq: int | None = None) -> Checkpoint:
    """The latest seal at or before that entry. It was signed when written, so no key is needed."""
    row = journal.last_seal(upto_seq)
    if row is None:
        raise Damaged(_("{file} has no seal.").format(file=journal.path.name))
    seal, head = entry_of(row).event, journal.hash_at(row.seq - 1) or b""
    [(_row, broken)] = walk([row], row.seq - 1, head, journal.identity)
    if isinstance(seal, Sealed) and not broken:
        return Checkpoint(journal.id, row.seq, row.round or 0, row.at_ms, head, seal.signature)
    raise Damaged(
        _("The seal at entry {seq} of {file} does not hold.").format(
            seq=row.seq, file=journal.path.name
        )
    )


def checkpoint_text(journal: Journal, upto_seq: int | None = None) -> str:
    return checkpoint_of(journal, upto_seq).text


def parse_checkpoints(text: str) -> list[Checkpoint]:
    """Every checkpoint in `text`. Spacing, case, punctuation and other words do not matter."""
    letters = _plain(text)
    pieces = letters.split(_plain(_TITLE))[1:]
    # A covering note may use the title's words too, but holds no code.
    blocks = [p for p in pieces if _HEADING.match(p) or len(p) >= _LINES * _LINE_LETTERS]
    if len(blocks) < len(_HEADING.findall(letters)):
        raise _refusal(_("A checkpoint's first line must read {title} 1.").format(title=_TITLE))
    if not blocks:
        raise _refusal(
            _("There is no checkpoint here: one begins with the words {title}.").format(
                title=_TITLE
            )
        )
    return [_parse(block) for block in blocks]


def _parse(block: str) -> Checkpoint:
    heading = _HEADING.match(block)
    if heading and int(heading[1]) > 1:
        raise NewerFormat(_("checkpoint format {number}").format(number=heading[1]))
    if not heading or int(heading[1]) != 1 or not int(heading[2]):
        text = _("A checkpoint's first lines must read {title} 1, ENTRY number CODE.")
        raise _refusal(text.format(title=_TITLE))
    seq, width = int(heading[2]), _LINE_LETTERS + _CHECK_LETTERS
    lines = [block[heading.end() + place * width :][:width] for place in range(_LINES)]
    wrong = [
        place
        for place, line in enumerate(lines)
        if line[_LINE_LETTERS:] != _check_letters(seq, place, line[:_LINE_LETTERS])
    ]
    if wrong:
        text = (
            _(
                "The checkpoint was copied wrongly or cut short: look at its entry number or "
                "line {line} of its code. This says nothing about the journal."
            )
            if len(wrong) == _LINES
            else _(
                "The checkpoint was copied wrongly or cut short: look at line {line} of its code. "
                "This says nothing about the journal."
            )
        )
        raise _refusal(text.format(line=wrong[0] + 1))
    letters = "".join(line[:_LINE_LETTERS] for line in lines).translate(_FROM_CROCKFORD)
    journal, number, at_ms, head, signature = _FIELDS.unpack(base64.b32decode(letters))
    rest = block[heading.end() + _LINES * width :]
    desk = next((place for place in DeskPlace if rest.startswith(_plain(place))), None)
    return Checkpoint(journal.hex(), seq, int.from_bytes(number), at_ms, head, signature, desk)


def read_checkpoint_file(path: Path) -> str:
    """The text of a shift report, or of a file in any encoding that Windows saves."""
    content = read_given(path)
    if is_pdf(content):
        # pypdf is slow to import, and most checks read no PDF.
        from dealer_assist.integrity.evidence.pdf import text_of

        return text_of(path, content)
    if len(content) > LARGEST_TEXT_BYTES:
        raise _refusal(_("{path} is over 1 MB, too large to be a checkpoint.").format(path=path))
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return content.decode("utf-16" if wide else "utf-8", errors="ignore")


def _refusal(message: str) -> Refusal:
    return Refusal("bad_checkpoint", message)
