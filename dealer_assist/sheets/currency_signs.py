"""The ways a sheet names a currency, in a cell or in a heading."""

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


def is_currency(sign: str) -> bool:
    return sign.casefold() in _SIGNS or sign.upper() in _CODES


def stands_for(sign: str, code: str) -> bool:
    return code.upper() in (sign.upper(), *_SIGNS.get(sign.casefold(), "").split())
