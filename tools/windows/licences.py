"""A folder with the licence of everything that the installer ships."""

import json
import re
import shutil
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

from tools.windows.runtime import CONDA_PACKAGES, SITE, conda_folder, windows_python

_DEBIAN = Path("/usr/share/common-licenses")
_IS_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_NOT_TEXT = (".py", ".pyc", ".RTF", ".DOCX")
_PREFACE = """\
Dealer Assist ships the parts below. Each has a folder here with its licence.

Qt, PySide6, Shiboken, python-bidi, psycopg and the FFmpeg inside OpenCV are used under the GNU
LGPL, whose texts are in the folder GNU. They are unchanged, separate files under
python\\Lib\\site-packages, and you may replace them. After changing a .py file, delete the
__pycache__ folder beside it. The source of Qt, PySide6 and Shiboken is at download.qt.io, and
the notices of the libraries built into Qt are at doc.qt.io/qt-6/licenses-used-in-qt.html.
SQLite is in the public domain.

"""


class Part(NamedTuple):
    name: str
    version: str
    texts: list[Path]


def gather_licences(python: Path, folder: Path) -> None:
    parts = sorted([*_conda_parts(), *_wheels(python / SITE), *_other_parts()])
    for name, _, texts in parts:
        if not texts:
            raise SystemExit(f"{name} comes with no licence, so it cannot be shipped.")
        (folder / name).mkdir(parents=True)
        for number, text in enumerate(texts, start=1):
            shutil.copyfile(text, folder / name / f"{number}-{text.name.removesuffix('.txt')}.txt")
    listed = "".join(f"{name} {version}".rstrip() + "\n" for name, version, _ in parts)
    (folder / "README.txt").write_text(_PREFACE + listed, encoding="utf-8", newline="\r\n")


def _conda_parts() -> Iterator[Part]:
    for name, _, version in (package.partition("=") for package in CONDA_PACKAGES):
        if name != "libsqlite":
            yield Part(name, version, _conda_texts(windows_python(), name))
    # psycopg's wheel holds PostgreSQL's client library, but not its licence.
    yield Part("libpq", "", _conda_texts(conda_folder("linux-64", "--no-deps", "libpq"), "libpq"))


def _conda_texts(prefix: Path, name: str) -> list[Path]:
    [record] = prefix.glob(f"conda-meta/{name}-[0-9]*.json")
    unpacked = Path(json.loads(record.read_bytes())["extracted_package_dir"])
    return _texts(unpacked.glob("info/licenses/**/*"))


def _texts(paths: Iterable[Path]) -> list[Path]:
    return sorted(path for path in paths if path.is_file() and path.suffix not in _NOT_TEXT)


def _wheels(site: Path) -> Iterator[Part]:
    for wheel in distributions(path=[str(site)]):
        texts = _texts(site / file for file in wheel.files or () if _IS_LICENCE.search(file.name))
        if wheel.name == "dealer-assist":
            # Its only licence file is that of its font.
            yield Part("DejaVu-fonts", "", texts)
        elif wheel.name.lower().startswith(("pyside6", "shiboken6")):
            # These wheels hold only a note on Qt's commercial terms.
            yield Part(wheel.name, wheel.version, [_DEBIAN / "LGPL-3", _DEBIAN / "GPL-3"])
        else:
            yield Part(wheel.name, wheel.version, texts)


def _other_parts() -> Iterator[Part]:
    yield Part("GNU", "", [_DEBIAN / name for name in ("LGPL-3", "GPL-3", "LGPL-2.1")])
    yield Part("card-art-by-Adrian-Kennard", "", [_DEBIAN / "CC0-1.0"])
    yield Part("NSIS", "", [Path("/usr/share/doc/nsis-common/copyright")])
