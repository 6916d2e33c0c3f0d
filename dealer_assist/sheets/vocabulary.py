"""A hand sheet's headings and words in every shipped language, whichever one is being spoken.

Each is a message whose translation lists its spellings, split by |. Forms and exports write the
first. More English headings are in `layout.headings`.
"""

from collections.abc import Callable
from enum import Enum, auto
from functools import cache

from dealer_assist.text.language import catalogue_part, current_language

_Translate = Callable[[str, str], str]


class Word(Enum):
    BET = auto()
    FOLD = auto()
    VOID = auto()
    BLIND = auto()
    BUY = auto()
    CARDS = auto()
    THEN = auto()
    YES = auto()
    NO = auto()
    FALSE = auto()
    NOT_SHOWN = auto()
    MUCKED = auto()
    LOST = auto()
    UNPLAYED = auto()
    TOTAL = auto()
    DITTO = auto()
    ADJUSTMENT = auto()
    BOX = auto()
    ROUND = auto()
    DATE = auto()
    YEAR = auto()
    HOURS = auto()
    IN = auto()
    REMARK = auto()
    RESULT = auto()


def written_heading(column: str, language: str = "") -> str:
    """A new wager's column goes by its code until it has a message."""
    return heading_spellings(language or current_language()).get(column, [column])[0]


def written_word(word: Word, language: str = "") -> str:
    return word_spellings(language or current_language())[word][0]


@cache
def heading_spellings(language: str) -> dict[str, list[str]]:
    texts = _headings(catalogue_part(language, "sheet ").pgettext)
    return {column: _split(text) for column, text in texts.items()}


@cache
def word_spellings(language: str) -> dict[Word, list[str]]:
    texts = _words(catalogue_part(language, "sheet ").pgettext)
    return {word: _split(text) for word, text in texts.items()}


def _split(text: str) -> list[str]:
    return [spelling.strip() for spelling in text.split("|") if spelling.strip()]


def _headings(pgettext: _Translate) -> dict[str, str]:
    return {
        # Translators: List each heading's spellings, split by |. The first is the one written.
        # This one is the round's number or label.
        "round": pgettext("sheet headings", "round"),
        # Translators: The number of the box.
        "box": pgettext("sheet headings", "box"),
        # Translators: The player's name.
        "player": pgettext("sheet headings", "player"),
        # Translators: The Ante staked. List no word that could also mean the Bet, as "stake" could.
        "ante": pgettext("sheet headings", "ante"),
        # Translators: The stake on the bonus. List nothing that could mean what it won.
        "bonus": pgettext("sheet headings", "bonus"),
        # Translators: Whether the box staked on the jackpot.
        "jackpot": pgettext("sheet headings", "jackpot"),
        # Translators: The reading of the jackpot's meter.
        "meter": pgettext("sheet headings", "meter"),
        # Translators: Whether the box played blind.
        "blind": pgettext("sheet headings", "blind"),
        # Translators: How many cards were exchanged. List nothing that could mean the fee.
        "exchange": pgettext("sheet headings", "exchange"),
        # Translators: The cards that were given up in an exchange.
        "discards": pgettext("sheet headings", "discards"),
        # Translators: Whether the discards went back into the deck.
        "reshuffled": pgettext("sheet headings", "reshuffled"),
        # Translators: The box's five cards before an exchange.
        "first_cards": pgettext("sheet headings", "first_cards"),
        # Translators: Whether the box bet, folded or was void.
        "decision": pgettext("sheet headings", "decision"),
        # Translators: The box's final five cards.
        "cards": pgettext("sheet headings", "cards"),
        # Translators: The dealer's five cards.
        "dealer": pgettext("sheet headings", "dealer"),
        # Translators: The net as really paid, negative for a loss. "Payout" and "win" are not that.
        "paid": pgettext("sheet headings", "paid"),
        # Translators: When the round began.
        "time": pgettext("sheet headings", "time"),
        # Translators: The calendar's date.
        "date": pgettext("sheet headings", "date"),
        # Translators: The gaming day.
        "day": pgettext("sheet headings", "day"),
        # Translators: The table's name or number.
        "table": pgettext("sheet headings", "table"),
        # Translators: In an export, whether the box won, lost and so on.
        "outcome": pgettext("sheet headings", "outcome"),
        # Translators: In an export, the box's kind of hand, such as a flush.
        "box_rank": pgettext("sheet headings", "box_rank"),
        # Translators: In an export, the dealer's kind of hand.
        "dealer_rank": pgettext("sheet headings", "dealer_rank"),
        # Translators: In an export, what the Ante won or lost.
        "ante_net": pgettext("sheet headings", "ante_net"),
        # Translators: In an export, what the Bet won or lost.
        "bet_net": pgettext("sheet headings", "bet_net"),
        # Translators: In an export, what the bonus won or lost.
        "bonus_net": pgettext("sheet headings", "bonus_net"),
        # Translators: In an export, the exchange fee.
        "fee_net": pgettext("sheet headings", "fee_net"),
        # Translators: In an export, what the jackpot stake won or lost.
        "jackpot_net": pgettext("sheet headings", "jackpot_net"),
        # Translators: In an export, the box's computed net.
        "net": pgettext("sheet headings", "net"),
        # Translators: In an export, the net as a manager ruled it.
        "ruled": pgettext("sheet headings", "ruled"),
        # Translators: In an export, the shift's number.
        "shift": pgettext("sheet headings", "shift"),
        # Translators: In an export, who dealt.
        "dealer_name": pgettext("sheet headings", "dealer_name"),
        # Translators: In an export, who imported the round.
        "entered_by": pgettext("sheet headings", "entered_by"),
        # Translators: In an export, the deck's number.
        "deck": pgettext("sheet headings", "deck"),
        # Translators: In an export, the dealer's up card.
        "up_card": pgettext("sheet headings", "up_card"),
        # Translators: In an export, marks such as "corrected".
        "flags": pgettext("sheet headings", "flags"),
        # Translators: In an export, the rule set's name. It tells an export from a typed sheet.
        "rule_set": pgettext("sheet headings", "rule_set"),
        # Translators: In an export, the currency's code.
        "currency": pgettext("sheet headings", "currency"),
        # Translators: In an export, whether it is of training.
        "training": pgettext("sheet headings", "training"),
        # Translators: In an export, what moved to the player after the hand was paid.
        "adjustment": pgettext("sheet headings", "adjustment"),
        # Translators: In an export, the day on which that was posted.
        "adjustment_day": pgettext("sheet headings", "adjustment_day"),
        # Translators: In an export, the hand that was adjusted.
        "adjustment_for": pgettext("sheet headings", "adjustment_for"),
    }


def _words(pgettext: _Translate) -> dict[Word, str]:
    return {
        # Translators: List each word's spellings, split by |. The first is the one written.
        # This one is the decision to bet.
        Word.BET: pgettext("sheet words", "bet | bets | b | play | raise | call | close | closed"),
        # Translators: The decision to fold.
        Word.FOLD: pgettext("sheet words", "fold | folds | folded | f | pass | passes | passed"),
        # Translators: The decision of a box that was void.
        Word.VOID: pgettext("sheet words", "void | voided | misdeal"),
        # Translators: A box that played blind, as its decision or in place of yes.
        Word.BLIND: pgettext("sheet words", "blind"),
        # Translators: The first word of the decision "buy 2 cards, then bet".
        Word.BUY: pgettext("sheet words", "buy | buys | bought | exchange | exchanged"),
        # Translators: The word after the number in "buy 2 cards", in all its forms.
        Word.CARDS: pgettext("sheet words", "cards | card"),
        # Translators: The word before the decision in "buy 2 cards, then bet".
        Word.THEN: pgettext("sheet words", "then | and"),
        # Translators: Yes, and what Excel writes for TRUE.
        Word.YES: pgettext("sheet words", "yes | y | true"),
        # Translators: No, or nothing. In any column it is the same as an empty cell.
        Word.NO: pgettext("sheet words", "no | none | n/a | na | null"),
        # Translators: What Excel writes for FALSE, and the opposite of blind.
        Word.FALSE: pgettext("sheet words", "false | n | open"),
        # Translators: In place of cards that nobody saw.
        Word.NOT_SHOWN: pgettext("sheet words", "not shown | unseen | not seen"),
        # Translators: In place of cards that were seen to win no bonus, and mucked.
        Word.MUCKED: pgettext("sheet words", "mucked | muck"),
        # Translators: In place of cards that were seen to lose.
        Word.LOST: pgettext("sheet words", "lost"),
        # Translators: A box at which nobody sat. Never list the dealer's "no game".
        Word.UNPLAYED: pgettext(
            "sheet words", "not played | unplayed | empty | vacant | no play | no bet"
        ),
        # Translators: The first word of a row of totals.
        Word.TOTAL: pgettext("sheet words", "total | totals"),
        # Translators: The same as the cell above.
        Word.DITTO: pgettext("sheet words", "ditto | do. | idem | same"),
        # Translators: An export's row that is an adjustment, and no hand.
        Word.ADJUSTMENT: pgettext("sheet words", "adjustment"),
        # Translators: The word before the number in "box 3".
        Word.BOX: pgettext("sheet words", "box"),
        # Translators: The word before the number in "round 3".
        Word.ROUND: pgettext("sheet words", "round"),
        # Translators: The words before the date in "Date: 14.03.2026".
        Word.DATE: pgettext("sheet words", "date | day | gaming day"),
        # Translators: A word that may follow a date's year.
        Word.YEAR: pgettext("sheet words", "yr"),
        # Translators: The word after the time in "21:05 hrs".
        Word.HOURS: pgettext("sheet words", "h | hr | hrs"),
        # Translators: The word before the currency in the heading "Ante in EUR".
        Word.IN: pgettext("sheet words", "in"),
        # Translators: Single words in brackets after a heading that do not change its meaning.
        Word.REMARK: pgettext("sheet words", "stake | count | optional"),
        # Translators: Words that make "Bonus (winnings)" a result, and so no stake.
        Word.RESULT: pgettext("sheet words", "win | wins | winnings | won | result | payout"),
    }
