"""Each journal's Ed25519 key, and what it signs."""

import os
import struct
import sys
from hashlib import sha256
from pathlib import Path

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from dealer_assist.files import sync_folder
from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _

SigningKey = Ed25519PrivateKey


def key_path(journal_path: Path, journal_id: str) -> Path:
    return journal_path.parent / "keys" / f"{journal_id}.key"


def create_key(path: Path) -> SigningKey:
    if sys.platform == "win32" and not _makes_private_folders():
        raise Refusal(
            "old_python",
            _(
                "This Python cannot keep a signing key from the computer's other users. "
                "Use Dealer Assist's installer, or Python 3.12.4 or later."
            ),
        )
    key = Ed25519PrivateKey.generate()
    path.parent.mkdir(mode=0o700, exist_ok=True)
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
        file.write(key.private_bytes_raw().hex())
        file.flush()
        os.fsync(file.fileno())
    sync_folder(path.parent)
    return key


def _makes_private_folders() -> bool:
    """These Pythons turn mode 0o700 into a Windows access list for the owner alone."""
    return (3, 11, 10) <= sys.version_info[:3] < (3, 12, 0) or sys.version_info[:3] >= (3, 12, 4)


def load_key(path: Path, public_key: str) -> SigningKey:
    advice = _("Put the key back, or restore this terminal from a backup into an empty folder.")
    try:
        key = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(path.read_text()))
    except (OSError, ValueError) as error:
        raise Refusal(
            "no_key",
            _("The signing key {path} cannot be read. {advice}").format(path=path, advice=advice),
        ) from error
    if public_key_of(key) != public_key:
        raise Refusal(
            "no_key",
            _("The signing key {path} is not this journal's. {advice}").format(
                path=path, advice=advice
            ),
        )
    return key


def public_key_of(key: SigningKey) -> str:
    return key.public_key().public_bytes_raw().hex()


def key_fingerprint(public_key: str) -> str:
    """Short enough to compare by eye: 80 bits of the key's SHA-256."""
    digits = sha256(bytes.fromhex(public_key)).hexdigest()[:20].upper()
    return "-".join(digits[start : start + 4] for start in range(0, len(digits), 4))


def seal_message(journal_id: str, seq: int, number: int | None, at_ms: int, head: bytes) -> bytes:
    """What the seal at `seq`, for round `number`, signs. `head` is the hash of the entry before."""
    position = struct.pack(">QQq", seq, number or 0, at_ms)
    return b"dealer-assist seal 1\0" + bytes.fromhex(journal_id) + position + head


def is_signed(public_key: str, message: bytes, signature: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key)).verify(signature, message)
    except (InvalidSignature, ValueError):
        return False
    return True
