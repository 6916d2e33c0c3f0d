"""Reading a PDF from anyone, within limits. A small one can unpack to gigabytes."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

from pypdf import PdfReader, apply_configuration
from pypdf.errors import FileNotDecryptedError, LimitReachedError
from pypdf.generic import EncodedStreamObject, PdfObject

from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.evidence.format import LARGEST_EVIDENCE_BYTES
from dealer_assist.text import _

_MOST_PAGES = 100
_MOST_COPIES = 4
_MOST_STREAMS = 1000
_MOST_FORMS_ON_A_PAGE = 20
_MOST_WORDS_ON_A_PAGE = 200_000
# A page full of checkpoints is half of this.
_LARGEST_STREAM_BYTES = 1_000_000
_MOST_UNPACKED_BYTES = 3_000_000


def attachments_named(name: str, path: Path, content: bytes) -> set[bytes]:
    with _opened(path, content) as pdf:
        # Asking a file's size finds its stream, while the tighter limit holds.
        files = [(file, file.size) for file in pdf.attachment_list if file.name == name]
        if len(files) > _MOST_COPIES:
            raise LimitReachedError
        with apply_configuration(**_stream_limits(LARGEST_EVIDENCE_BYTES)):
            return {file.content for file, _size in files}


def signed_ranges(path: Path, content: bytes) -> list[list[int]]:
    """For each signature, the start and length of each run of bytes that it covers."""
    with _opened(path, content) as pdf:
        form: Any = pdf.root_object.get("/AcroForm")
        listed = form.get_object().get("/Fields") if form else None
        fields = (field.get_object() for field in (listed.get_object() if listed else ()))
        signed = (field["/V"] for field in fields if field.get("/FT") == "/Sig" and "/V" in field)
        return [list(map(int, signature["/ByteRange"])) for signature in signed]


def text_of(path: Path, content: bytes, most_pages: int = _MOST_PAGES) -> str:
    with _opened(path, content) as pdf:
        pages, drawn = pdf.pages[:most_pages], 0
        # Pages may share one stream, which is unpacked once and parsed for each.
        for page in pages:
            if (drawing := page.get_contents()) is not None:
                drawn += len(drawing.get_data())
            if drawn > _MOST_UNPACKED_BYTES:
                raise LimitReachedError
        return "\n".join(page.extract_text() for page in pages)


class _Reader(PdfReader):
    """pypdf limits each stream, but keeps all that it has unpacked. This limits their sum."""

    def __init__(self, content: bytes) -> None:
        self._packed: list[EncodedStreamObject] = []
        super().__init__(BytesIO(content))

    def cache_indirect_object(self, generation: int, idnum: int, obj: PdfObject | None) -> Any:
        if isinstance(obj, EncodedStreamObject):
            self._packed.append(obj)
            size = sum(map(_cost, self._packed))
            if size > _MOST_UNPACKED_BYTES or len(self._packed) > _MOST_STREAMS:
                raise LimitReachedError
        return super().cache_indirect_object(generation, idnum, obj)


def _cost(stream: EncodedStreamObject) -> int:
    """An index counts tenfold, because it is about to be parsed, and its objects are kept."""
    if "/Type" in stream and str(stream["/Type"]) in ("/ObjStm", "/XRef"):
        return 10 * len(stream.get_data())
    return 0 if stream.decoded_self is None else len(stream.decoded_self.get_data())


def _stream_limits(largest: int) -> dict[str, Any]:
    kinds = ("zlib", "lzw", "run_length", "brotli", "array_based_stream")
    return {f"{kind}_maximum_output_length": largest for kind in kinds}


@contextmanager
def _opened(path: Path, content: bytes) -> Iterator[PdfReader]:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        with apply_configuration(
            xform_maximum_invocations_per_extraction=_MOST_FORMS_ON_A_PAGE,
            stream_parsing_work_maximum_count=_MOST_WORDS_ON_A_PAGE,
            jbig2dec_binary=None,
            **_stream_limits(_LARGEST_STREAM_BYTES),
        ):
            yield _Reader(content)
    except Exception as error:
        # On a malformed file pypdf raises almost anything.
        raise Refusal("bad_evidence", _cause(error).format(path=path)) from error


def _cause(error: Exception) -> str:
    if isinstance(error, FileNotDecryptedError):
        return _("{path} needs a password. Ask for the file as it was saved.")
    if isinstance(error, LimitReachedError):
        return _(
            "{path} unpacks to more than a report on a hand or a shift holds, such as evidence "
            "over 8 MB. Ask for the file as it was saved."
        )
    return _("{path} is damaged, and cannot be read as a PDF.")
