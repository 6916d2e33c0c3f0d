"""The ways a sheet names a currency, in a cell or in a heading."""

import re
import unicodedata

# Not translated: signs and codes.
_SIGNS = {
    "€": "EUR", "euro": "EUR", "euros": "EUR", "£": "GBP EGP GIP", "¥": "JPY CNY", "₽": "RUB",
    "руб": "RUB BYN", "р": "RUB BYN", "₴": "UAH", "грн": "UAH", "zł": "PLN", "kč": "CZK",
    "ft": "HUF", "lei": "RON MDL", "лв": "BGN", "₺": "TRY", "tl": "TRY", "₾": "GEL", "₸": "KZT",
    "֏": "AMD", "₹": "INR", "rs": "INR LKR NPR", "₩": "KRW", "₪": "ILS", "₱": "PHP", "₫": "VND",
    "฿": "THB", "₦": "NGN", "kr": "SEK NOK DKK ISK", "fr": "CHF", "r": "ZAR", "r$": "BRL",
    "$": "USD CAD AUD NZD SGD HKD MOP MXN ARS CLP COP DOP UYU", "us$": "USD", "a$": "AUD",
    "c$": "CAD", "hk$": "HKD", "s$": "SGD", "nz$": "NZD",
}  # fmt: skip
_CODES = frozenset(code for codes in _SIGNS.values() for code in codes.split())
# A sign alone is too little to tell a file's code page by, and no amount may depend on that guess.
_IN_CODE_PAGES = {"cp1250": "zł kč", "cp1251": "руб грн лв р €", "cp1255": "₪"}
_MISREAD = {
    sign.encode(page).decode(f"cp{guess}", "replace").lower(): sign
    for page, signs in _IN_CODE_PAGES.items()
    for sign in signs.split()
    for guess in range(1250, 1258)
}
_MISREAD_SIGN = re.compile("|".join(sign for sign in _MISREAD if "\ufffd" not in sign))


def plain_text(text: str) -> str:
    """A heading or an amount in small letters, with its currency's sign as it was meant."""
    meant = _MISREAD_SIGN.sub(lambda found: _MISREAD[found[0]], text[:80].lower())
    return unicodedata.normalize("NFKC", meant).casefold()


def is_currency(sign: str) -> bool:
    return sign.casefold() in _SIGNS or sign.upper() in _CODES


def stands_for(sign: str, code: str) -> bool:
    return code.upper() in (sign.upper(), *_SIGNS.get(sign.casefold(), "").split())
