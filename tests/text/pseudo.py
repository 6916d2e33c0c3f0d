"""A made-up language, in which English that was never marked, and text that is cut, stand out.

Each message is respelt in Greek letters and made a third longer. It is added as any language is,
by one file. Tests keep their own names and notes in Latin letters.
"""

import re
import shutil
import string

from tools.languages import catalogues

PSEUDO = "el"
_GREEK = "αβςδεφγηιϊκλμνοπϋρστυνωχψζ"
_RESPELT = str.maketrans(string.ascii_letters, _GREEK + _GREEK.upper())
# Blanks and markup must still work.
_WORD = re.compile(r"\{[^}]*\}|<[^>]*>|&\w+;|([A-Za-z]+)")
# Dates and cards have no three Latin letters in a row. Paths, hashes and keys are no words.
_LATIN_WORD = re.compile(r"(?<![\w/\\.:-])[A-Za-z]{3,}(?![\w/\\]|[.-]\w)")
_THE_SAME_IN_ANY_LANGUAGE = (
    "Dealer Assist PDF CSV TSV JSON PNG JPEG SHA UTC EUR USD Enter Esc Del Tab Ctrl Shift Space"
)


def stretched(message):
    def respelt(found):
        word = (found[1] or "").translate(_RESPELT)
        return word + word[-1] * round(len(word) / 3) if word else found[0]

    return _WORD.sub(respelt, message)


def write_catalogues(folder):
    """The shipped ones, and the made-up one."""
    shutil.copytree(catalogues.FOLDER, folder, dirs_exist_ok=True)
    made_up = catalogues.new_catalogue(PSEUDO)
    for message in catalogues.read_catalogue("ru"):
        if english := message.id:
            text = tuple(map(stretched, english)) if message.pluralizable else stretched(english)
            made_up.add(english, text, context=message.context)
    catalogues.write_catalogue(made_up, folder / f"{PSEUDO}.po")


def english_in(text, data=""):
    """The Latin words of `text`, but for those of `data`, which is what people typed."""
    allowed = set(re.findall("[A-Za-z]+", f"{_THE_SAME_IN_ANY_LANGUAGE} {data}"))
    words = set(_LATIN_WORD.findall(text)) - allowed
    return sorted(word for word in words if not re.fullmatch("[a-f]{4,}", word))


def is_translated(text):
    return bool(re.search("[α-ωΑ-Ωа-яА-Я]", text))
