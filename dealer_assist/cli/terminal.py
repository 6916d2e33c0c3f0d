"""The one place where output is cleaned, so that a name in a record cannot steer the terminal."""

import re
import sys
import unicodedata
from collections.abc import Iterable
from typing import Any, TextIO, cast

import click

from dealer_assist.text import _

_UNUSUAL = re.compile(r"[^ -~\n\t]")
# Persian and the Indic scripts are spelled with these.
_JOINERS = "\u200c\u200d"


def clean_output() -> None:
    """From here on, whatever is written to either stream shows its control characters as codes."""
    sys.stdout, sys.stderr = (cast(TextIO, _Cleaned(raw(s))) for s in (sys.stdout, sys.stderr))


def raw(stream: TextIO) -> TextIO:
    """For the program's own colours and progress bars."""
    return cast(TextIO, getattr(stream, "uncleaned", stream))


def data_output() -> TextIO:
    """Standard output for a file's content, which is exact unless it goes to a terminal."""
    return sys.stdout if sys.stdout.isatty() else raw(sys.stdout)


def echo_lines(*lines: str) -> None:
    """A name that holds a line break cannot start a line of its own."""
    for line in lines:
        click.echo(_one_line(line))


def echo_warnings(*warnings: str) -> None:
    for warning in warnings:
        click.echo(_("Warning: {warning}").format(warning=warning), err=True)


def echo_headline(line: str, colour: str) -> None:
    click.secho(_cleaned(_one_line(line)), file=raw(sys.stdout), fg=colour, bold=True)


def _one_line(text: str) -> str:
    return text.replace("\n", "\\n")


def _cleaned(text: str) -> str:
    return text if text.isprintable() else _UNUSUAL.sub(_legible, text)


def _legible(found: re.Match[str]) -> str:
    character = found[0]
    # Not translated: Unicode's category of spaces.
    harmless = character.isprintable() or unicodedata.category(character) == "Zs"
    return character if harmless or character in _JOINERS else repr(character)[1:-1]


class _Cleaned:
    # On Windows, click would write straight to the console of a stream that had a buffer.
    buffer = None

    def __init__(self, stream: TextIO) -> None:
        self.uncleaned = stream

    def write(self, text: str) -> int:
        self.uncleaned.write(_cleaned(text))
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.uncleaned.writelines(map(_cleaned, lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.uncleaned, name)
