"""Results kept in the user's cache folder. Whatever is wrong there, they are worked out again."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from platformdirs import user_cache_path

from dealer_assist.analysis.odds.terms import PayTerms
from dealer_assist.files import write_whole
from dealer_assist.game.refusal import Refusal

# Raise this with any change that could alter a result.
_METHOD_VERSION = 1
_LARGEST_FILE_BYTES = 16 * 1024

_Figures = TypeVar("_Figures")


def cache_folder() -> Path:
    return user_cache_path("dealer-assist", appauthor=False) / "odds"


def recall(kind: type[_Figures], terms: PayTerms) -> _Figures | None:
    path = _path(kind, terms)
    with suppress(OSError, msgspec.DecodeError), path.open("rb") as file:
        digest, _, body = file.read(_LARGEST_FILE_BYTES).partition(b"\n")
        if digest == _digest(path, body):
            return msgspec.json.decode(body, type=kind)
    return None


def keep(figures: _Figures, terms: PayTerms) -> _Figures:
    path, body = _path(type(figures), terms), msgspec.json.encode(figures)
    with suppress(OSError, Refusal):
        write_whole(path, _digest(path, body) + b"\n" + body)
    return figures


def _path(kind: type, terms: PayTerms) -> Path:
    # Any change to this text costs every user a minute for each rule set.
    unusual = (
        item for item in terms._asdict().items() if item not in terms._field_defaults.items()
    )
    values = ", ".join(f"{name}={value!r}" for name, value in unusual)
    key = f"{_METHOD_VERSION} {kind.__name__} Terms({values})"
    return cache_folder() / hashlib.sha256(key.encode()).hexdigest()[:32]


def _digest(path: Path, body: bytes) -> bytes:
    # One damaged digit would still be valid JSON.
    return hashlib.sha256(path.name.encode() + body).hexdigest().encode()
