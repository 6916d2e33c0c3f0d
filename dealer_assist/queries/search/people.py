"""Telling the names in a search line from the everyday words around them."""

import re
from typing import Any

from dealer_assist.queries.search.finding import Finder
from dealer_assist.queries.search.query import fold
from dealer_assist.queries.search.time import NUMBER_WORDS, Words

_FILLER = (
    "a about ago an and approximately around at but by dealer deck for from had hand has have he "
    "her his i in is it maybe me my net of on or paid player roughly said says she so the they "
    "table to was were with box round amount ante bet"
)
_COMPLAINT = (
    "after again all also am angry any are argues as ask asks back bad be beat because been before "
    "being bets big black blind blue bonus both bought buy call came can cannot card cards cash "
    "change cheat check chip chips claim claims coat come complains complaint could deal dealt did "
    "do does done draw drew dress due else end even ever exchange fee few game gave gentleman get "
    "gets girl give go got green guest guy hands hat held here high him how if insists into its "
    "just lady last late left less let like little long lose loses lot low made man many may men "
    "might mine mistake money more much must never new next no none nor not nothing now odds off "
    "old once only other our out over owed owes own pay payment payout pays play plays put red "
    "right same sat saw say seat see seen shirt short should show shown shows side sir sit some "
    "stake still such suit sure take taken than that their them then there these think thinks this "
    "those time told too took under up upset us very want wants we went what when where which "
    "while white who why will win wins without woman would wrong yes yet you young your"
)
_SILENT = frozenset(_FILLER.split())
_EVERYDAY = _SILENT | {*_COMPLAINT.split(), *NUMBER_WORDS}
_INFLECTED = re.compile(r"[a-z]{2,}(?:ed|ing|ly|n't)")
_WORD = re.compile(r"[^\s,;|]+")
_MARKS = ".!?:"
_MOST_WORDS_IN_A_NAME = 5
# A shorter English word turns up inside some name too easily.
_SHORTEST_INSIDE = 5
_TIME_UNIT = re.compile(r" ?(?:m|mins?|minutes?|hrs?|hours?|days?|weeks?|[ap]m)\b", re.IGNORECASE)
_OF_AN_AMOUNT = re.compile(r"\b(?:ante|amount|bet|net|paid|won|lost)(?: of)? $", re.IGNORECASE)
_OF_A_DEALER = re.compile(r"\b(?:dealer|dealt by) $", re.IGNORECASE)


def is_everyday(word: str) -> bool:
    """Whether it reads as part of the sentence, unless it is known for a name."""
    word = word.strip(_MARKS)
    return fold(word) in _EVERYDAY or bool(_INFLECTED.fullmatch(word.replace("’", "'")))


def take_whole_names(words: Words, found: dict[str, Any], finder: Finder) -> None:
    """Names of several words, before any of those is taken for an amount, a day or a hand."""
    for length in range(_MOST_WORDS_IN_A_NAME, 1, -1):
        while _take_name_of(length, words, found, finder):
            pass


def _take_name_of(length: int, words: Words, found: dict[str, Any], finder: Finder) -> bool:
    text, spans = words.text, [word.span() for word in _WORD.finditer(words.text)]
    for (start, _), (_, end) in zip(spans, spans[length - 1 :], strict=False):
        name = text[start:end]
        name = name if finder.is_player(name) else name.rstrip(_MARKS)
        is_time = name[-1:].isdigit() and _TIME_UNIT.match(text, end)
        if is_time or all(fold(word) in _EVERYDAY for word in name.split()):
            continue
        key = _whose(name, finder, after_dealer=bool(_OF_A_DEALER.search(text[:start])))
        if key and key not in found:
            found[key], words.text = name, f"{text[:start]} | {text[end:]}"
            return True
    return False


def _whose(name: str, finder: Finder, *, after_dealer: bool) -> str | None:
    if finder.is_player(name) and not (after_dealer and finder.staff.has(name)):
        return "player"
    return "dealer" if finder.staff.has(name) else None


def take_numbered_name(words: Words, found: dict[str, Any], finder: Finder) -> None:
    """A number that is a player's whole name, or is being typed as the end of one."""
    text, before = words.text, None
    for word in _WORD.finditer(text):
        number = word[0].strip(_MARKS)
        if number.isdigit() and not _OF_AN_AMOUNT.search(text[: word.start()]):
            if before and finder.begins_player(begun := f"{before[0]} {number}"):
                name, start = begun, before.start()
            else:
                name, start = number if finder.is_player(number) else "", word.start()
            if name and "player" not in found:
                found["player"], words.text = name, f"{text[:start]} | {text[word.end() :]}"
        before = word


def take_introduced(words: Words, found: dict[str, Any], finder: Finder) -> None:
    """The word after "dealer" or "player" is a name, unless the sentence merely goes on."""
    for key, said, is_known in (
        ("dealer", "dealer|dealt by", finder.staff.has_word),
        ("player", "player", finder.has_player_word),
    ):
        for named in re.finditer(rf"\b(?:{said}) ([^\s,|]+)", words.text, re.IGNORECASE):
            word = named[1].rstrip(_MARKS)
            is_name = fold(word) not in _SILENT and (is_known(word) or not is_everyday(word))
            if word and is_name and key not in found:
                found[key] = word
                words.take(re.escape(named[0]))


def take_the_rest(words: Words, found: dict[str, Any], finder: Finder) -> None:
    """Any other word is part of a name, if it can be."""
    left = [word for part in _WORD.findall(words.text) if (word := part.strip(_MARKS))]
    alone = not any(found.values())
    if alone and left and finder.knows_player(line := " ".join(left)) and _is_typing(left, finder):
        found["player"] = line
        return
    meant = [word for word in left if fold(word) not in _SILENT]
    unknown = [word for word in meant if not _add_to_a_name(word, found, finder, alone=alone)]
    if alone and not any(found.values()):
        # Better to find nothing than to list every hand as if it were this player's.
        found["player"] = " ".join(word for word in unknown if not is_everyday(word))
        unknown = [word for word in unknown if is_everyday(word)]
    words.not_understood += unknown


def _is_typing(left: list[str], finder: Finder) -> bool:
    """Alone in the line, "no" is on its way to Novak."""
    return len(left) == 1 or finder.begins_player(" ".join(left))


def _add_to_a_name(word: str, found: dict[str, Any], finder: Finder, *, alone: bool) -> bool:
    folded = fold(word)
    # "Will" and "May" are names when they are written as names. "No" begins a sentence.
    as_a_name = word.istitle() and len(word) > 2
    if folded in _EVERYDAY and not as_a_name:
        return False

    def fits(names: list[str]) -> bool:
        if folded in _EVERYDAY:
            pattern = rf"(?<!\w){re.escape(folded)}(?!\w)"
        elif alone or len(word) >= _SHORTEST_INSIDE or not (word.isascii() and word.isalpha()):
            return bool(names)
        else:
            pattern = rf"(?<![a-z]){re.escape(folded)}"
        return any(re.search(pattern, fold(name)) for name in names)

    player, dealer = (f"{found.get(key, '')} {word}".strip() for key in ("player", "dealer"))
    is_dealer = fits(finder.staff.matching(dealer))
    if not (is_dealer and found.get("dealer")) and fits(finder.players_like(player)):
        found["player"] = player
    elif is_dealer:
        found["dealer"] = dealer
    elif len(word) > 2 and not found.get("deck") and fits(finder.decks_like(word)):
        found["deck"] = word
    else:
        return False
    return True
