"""Telling Windows code pages apart, by whether the words that they give could be words.

A sheet has only a few names to go on, too few for detectors that count letters. So this rules
readings out, and where more than one is left it says so.
"""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from itertools import pairwise

CODE_PAGES = ("cp1252", "cp1250", "cp1251", "cp1257", "cp1254", "cp1253", "cp1255", "cp1256")

_ASCII = "abcdefghijklmnopqrstuvwxyz"
_NO_QWX = _ASCII.translate(str.maketrans("", "", "qwx"))
_ALPHABETS = [
    frozenset(letters)
    for letters in (
        *(_ASCII + extra for extra in ("àâæçéèêëîïôœùûüÿö", "äöüßé", "áéíñóúüï", "àèéìíòóù")),
        *(_ASCII + extra for extra in ("áâãàçéêíóôõú", "åäöæøé", "áðéíóúýþæö", "äöõüšž")),
        *(_ASCII + extra for extra in ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž")),
        *(_ASCII + extra for extra in ("áéíóöőúüű", "ăâîşţ", "čćđšž")),
        *(_NO_QWX + extra for extra in ("āčēģīķļņšūž", "ąčęėįšųūž", "çğıöşüâî\u0307")),
        "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґў",
        "абвгдђежзијклљмнњопрстћуфхцчџшѓќѕ",
        "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋ",
        map(chr, range(0x05D0, 0x05EB)),  # Hebrew
        map(chr, range(0x0621, 0x0653)),  # Arabic
    )
]
_WORD = re.compile(r"[^\x00-\x40\x5b-\x60\x7b-\x7f\xa0‘’“”„«»–—…]+")
_SIGNS = frozenset("€£¥№°§·×©®™•")
_IMPOSSIBLE = (
    # A final form inside a word, or a letter that begins none.
    r"[ςךםןףץ].|^[ьъыðğ]",
    # A Latin word of nothing but accents, which is how other alphabets come out.
    r"[à-ž]{4}|^[à-ž]{2,3}$",
    # Greek marks one stress in a longer word, and ends it in a vowel, ν, ρ or ς.
    r"^[^άέήίόύώ]*[α-ω]{5}[^άέήίόύώ]*$|[άέήίόύώ].*[άέήίόύώ]|[βγδζθκλμξπστφχψ]$|ξ[βγδλπρ]",
    # Letters that their own languages keep away from these neighbours.
    r"ń[aeiouy]|ñ[^aeiouáéíóú]|[aeiou]ě|[cfhpz]ķ|[ēćă]o|[řų]r|ųį|[bcdfgkpt]ź$|ŕ$",
    r"[^aeiouáéíóú]ň[^aeiouáéíóúk]",
)
_NEVER = re.compile("|".join(_IMPOSSIBLE))


def likeliest(samples: Collection[bytes]) -> list[str]:
    """The code pages that make the most sense of `samples`, the commonest first."""
    oddities = {}
    for page in CODE_PAGES:
        with suppress(UnicodeDecodeError):
            oddities[page] = sum(oddity(sample.decode(page)) for sample in samples)
    fewest = min(oddities.values(), default=None)
    pages = [page for page, count in oddities.items() if count == fewest]
    if fewest != 0 and (other := _other_script(samples)):
        # Half the words make no sense in any of ours: likely Chinese, Japanese, Korean or Thai.
        hopeless = fewest is None or 2 * fewest > len(samples)
        return [other, *pages] if hopeless else [*pages, other]
    return pages or ["latin-1"]


def oddity(text: str) -> int:
    """How many words of `text` no language would write."""
    return sum(_is_odd(word) for word in _WORD.findall(text) if not word.isascii())


def _is_odd(word: str) -> bool:
    if len(word) == 1 and (word in _SIGNS or unicodedata.category(word) == "Sc"):
        return False
    lower = word.lower()
    mixed_case = any(b.isupper() and a.islower() for a, b in pairwise(word))
    shouting = sum(map(str.isupper, word)) > 1 and not word.isupper()
    if (mixed_case or shouting) and not word.startswith(("Mc", "Mac")):
        return True
    # Greek capitals carry no stress mark.
    if _NEVER.search(word if word.isupper() and word >= "Α" else lower):
        return True
    return not any(alphabet.issuperset(lower) for alphabet in _ALPHABETS)


def _other_script(samples: Collection[bytes]) -> str | None:
    from charset_normalizer import from_bytes

    others = ["cp932", "gb18030", "cp949", "cp950", "cp874", "cp1258", "mac_roman"]
    best = from_bytes(b" ".join(samples), cp_isolation=others).best()
    return best.encoding if best else None
