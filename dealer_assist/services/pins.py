"""PINs and recovery codes, kept only as salted scrypt hashes."""

import hashlib
import hmac
import os
import re
import secrets

from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _, ngettext

# OWASP's minimum for r = 8 and p = 1: 128 MB a guess. Each hash names its cost, but release 1
# checks no higher one, and no other r or p.
SCRYPT_COST = 2**17
LONGEST_PIN = 12
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_RUN_KEY = os.urandom(32)
_proven: set[bytes] = set()
"""Keyed digests of the right PINs given in this run, so that only the first check is slow."""


def check_new_pin(pin: str) -> None:
    if not re.fullmatch(f"[0-9]{{4,{LONGEST_PIN}}}", pin):
        text = ngettext(
            "A PIN is 4 to {count} digit.", "A PIN is 4 to {count} digits.", LONGEST_PIN
        )
        raise Refusal("bad_pin", text.format(count=LONGEST_PIN))
    if len(set(pin)) == 1 or pin in "01234567890" or pin in "09876543210":
        raise Refusal(
            "bad_pin", _("That PIN is too easy to guess: avoid runs and repeated digits.")
        )


def hash_new_pin(pin: str) -> str:
    check_new_pin(pin)
    return hash_secret(pin)


def hash_secret(secret: str) -> str:
    salt = os.urandom(16)
    return f"scrypt${SCRYPT_COST}${salt.hex()}${_derive(secret, salt, SCRYPT_COST)}"


def matches(secret: str, stored: str) -> bool:
    try:
        _method, cost, salt, expected = stored.split("$")
        pair = hmac.digest(_RUN_KEY, f"{stored}${secret}".encode(), "sha256")
        if pair not in _proven:
            if not hmac.compare_digest(_derive(secret, bytes.fromhex(salt), int(cost)), expected):
                return False
            _proven.add(pair)
    except (ValueError, TypeError, OverflowError):
        return False
    return True


def new_recovery_code() -> str:
    return "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(5))


def bare_code(typed: str) -> str:
    return re.sub(r"[\s-]", "", typed).upper()


def _derive(secret: str, salt: bytes, cost: int) -> str:
    derived = hashlib.scrypt(secret.encode(), salt=salt, n=cost, r=8, p=1, maxmem=2**28, dklen=32)
    return derived.hex()
