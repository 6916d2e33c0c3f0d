"""The messages of the source, and what a language's catalogue has made of them."""

from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "dealer_assist" / "text" / "catalogues"
PACKAGES = ("dealer_assist", "reports/dealer_assist_reports", "seeds/dealer_assist_seeds")


def source_files() -> list[Path]:
    return sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))


def source_messages() -> Catalog:
    """With the files that use each, and any comment that begins "Translators:"."""
    template = Catalog()
    for path in source_files():
        with path.open("rb") as file:
            found = extract("python", file, comment_tags=["Translators:"], strip_comment_tags=True)
            for _line, text, comments, context in found:
                place = (path.relative_to(ROOT).as_posix(), 0)
                template.add(text, locations=[place], auto_comments=comments, context=context)
    return template


def read_catalogue(code: str) -> Catalog:
    with (FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def write_catalogue(catalogue: Catalog, path: Path) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False, ignore_obsolete=True)


def new_catalogue(code: str) -> Catalog:
    return Catalog(code, header_comment="", project="Dealer Assist", version="", fuzzy=False)


def faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    """Messages that are missing or stale, or whose blanks would not be filled."""
    for wanted in filter(lambda message: message.id, template):
        found = catalogue.get(wanted.id, wanted.context)
        if not found or found.id != wanted.id or found.fuzzy or not all(_forms(found.string)):
            yield f"Missing: {wanted.id!r}"
        elif not _blanks_agree(found):
            yield f"Its blanks differ from the English: {wanted.id!r}"
    for message in catalogue:
        if message.id and not template.get(message.id, message.context):
            yield f"Stale: {message.id!r}"


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if not text or isinstance(text, str) else list(text)


def _blanks(text: str) -> set[tuple[str | None, str | None, str | None]]:
    return {part[1:] for part in Formatter().parse(text) if part[1] is not None}


def _blanks_agree(message: Message) -> bool:
    """Russian uses its singular for 21, so every form needs the blanks of the English plural."""
    english = [_blanks(text) for text in _forms(message.id)]
    try:
        return all(
            english[-1] <= _blanks(t) <= set().union(*english) for t in _forms(message.string)
        )
    except ValueError:
        return False
