"""Finds English in the source that does not go through gettext.

Text that no user reads, or that is stored, carries a comment that begins "Not translated:", on or
just above the first line of its statement.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

_EXCUSE = "# Not translated:"
_MARKS = {"_", "N_", "ngettext", "pgettext"}
_FOR_PROGRAMMERS = re.compile(
    r"^(re\.\w+|TypeVar|NewType|cast|logging\..*|(Assertion|Key|Lookup|Runtime|Type|Value)Error)$"
)
_WORDS = re.compile(r"[A-Za-z'’]{2,}[,:.]? [A-Za-z{]|\{\} [a-z]{2}|^[A-Z][a-z'’-]+([ .…:?]|$)")
_SQL = (
    r"\b(SELECT|FROM|WHERE|AND|OR|BY|NULL|BEGIN|TABLE|DESC|CAST|TRUE|PRAGMA|INSERT|UPDATE|CREATE"
    r"|DROP|ALTER|GRANT|REVOKE|JOIN|IN|IS|AS|BETWEEN|LIMIT|SAVEPOINT|ROLLBACK|RELEASE|VACUUM)\b"
)
_CODE = re.compile(rf"{_SQL}|MMM|color:|font-|\dpx|<\w+ \w+=")
_NAMES = {"Dealer Assist", "DejaVu Sans"}


def unmarked(path: Path) -> Iterator[tuple[int, str]]:
    """Each such text, with its line."""
    source = path.read_text(encoding="utf-8")
    lines = ["", *source.splitlines()]

    def is_excused(line: int) -> bool:
        return _EXCUSE in lines[line] or lines[line - 1].lstrip().startswith(_EXCUSE)

    def search(node: ast.AST) -> Iterator[tuple[int, str]]:
        if _is_settled(node) or (isinstance(node, ast.stmt) and is_excused(node.lineno)):
            return
        match node:
            case ast.Constant(str(text)):
                yield from _if_english(node.lineno, text)
            case ast.JoinedStr(parts):
                texts = (str(p.value) if isinstance(p, ast.Constant) else "{}" for p in parts)
                yield from _if_english(node.lineno, "".join(texts))
                for part in parts:
                    if isinstance(part, ast.FormattedValue):
                        yield from search(part.value)
                return
        for field, value in ast.iter_fields(node):
            if field not in ("annotation", "returns"):
                for child in value if isinstance(value, list) else [value]:
                    if isinstance(child, ast.AST):
                        yield from search(child)

    return search(ast.parse(source))


def _is_settled(node: ast.AST) -> bool:
    """It is marked already, or only a programmer reads it."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert() | ast.Assign([ast.Name("__all__")]):
            return True
        case ast.Call(called):
            name = ast.unparse(called)
            return name in _MARKS or bool(_FOR_PROGRAMMERS.match(name))
    return False


def _if_english(line: int, text: str) -> Iterator[tuple[int, str]]:
    if _WORDS.search(text) and not _CODE.search(text) and text not in _NAMES:
        yield line, text
