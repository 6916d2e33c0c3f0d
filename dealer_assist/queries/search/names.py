"""Matching the names in the records with what someone typed."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from dealer_assist.journal.reader import Journal

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "’": "'"})


def searchable(text: str) -> str:
    """Text without case or accents, so that "lecka" finds "Łęcka"."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(_PLAIN_LETTERS)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """One for all that a search takes for the same name: "Łęcka Ewa" and "ewa lecka"."""
    words = (
        word.lstrip("0") or "0" if word.isdecimal() else word for word in searchable(name).split()
    )
    return " ".join(sorted(words))


def names_containing(typed: str, names: Iterable[str]) -> set[str]:
    """Those that hold every typed word. A number must be whole: member 22 is not member 2217."""
    words = searchable(typed).split()
    found = {name: searchable(name) for name in names} if words else {}
    for word in words:
        pattern = re.compile(rf"(?<!\d)0*{word}(?!\d)" if word.isdecimal() else re.escape(word))
        found = {name: plain for name, plain in found.items() if pattern.search(plain)}
    return set(found)


def names_with_words(typed: str, names: Iterable[str]) -> set[str]:
    """Those in which every typed word stands whole."""
    words = set(searchable(typed).split())
    return {name for name in names if words and words <= set(searchable(name).split())}


def players_of(table: Journal) -> list[str]:
    return _distinct(table, "boxes", "player")


def decks_of(table: Journal) -> list[str]:
    return _distinct(table, "rounds", "deck")


def _distinct(table: Journal, rows: str, column: str) -> list[str]:
    """Hop through the column's index from value to value, where DISTINCT would read all of it."""
    lowest = f"SELECT min({column}) FROM {rows} WHERE {column} != ''"
    sql = f"""WITH RECURSIVE seen(name) AS (
        {lowest} UNION ALL SELECT ({lowest} AND {column} > name) FROM seen WHERE name IS NOT NULL)
        SELECT name FROM seen WHERE name IS NOT NULL"""
    return [row["name"] for row in table.select(sql)]
