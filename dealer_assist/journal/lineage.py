"""Places in a journal's chain, and what ties it to other journals."""

from dealer_assist.journal.chain import FIRST_PREVIOUS_HASH
from dealer_assist.journal.floor_events import CarriedOn, KeyPinned
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.shift_events import ShiftOpened

SEAL = "sealed"
# The unary plus keeps SQLite on the row ids, where a seal is never far away.
_SEALS = f"SELECT seq FROM entries WHERE +type = '{SEAL}'"
_NO_LIMIT = 2**63 - 1


def hash_at(journal: Journal, seq: int) -> bytes | None:
    if seq == 0:
        return FIRST_PREVIOUS_HASH
    found = journal.value("SELECT hash FROM entries WHERE seq = ?", [seq])
    return found if isinstance(found, bytes) else None


def tip_of(entry_hash: bytes) -> str:
    """Enough of a hash to tell two histories apart in a file's name."""
    return entry_hash[:8].hex()


def holds(journal: Journal, seq: int, tip: str) -> bool:
    """Whether this entry, and so all before it, is in the journal."""
    found = hash_at(journal, seq)
    return found is not None and tip_of(found) == tip


def last_seal(journal: Journal, upto_seq: int = _NO_LIMIT) -> int:
    """0 if there is none."""
    return journal.value(f"{_SEALS} AND seq <= ? ORDER BY seq DESC LIMIT 1", [upto_seq]) or 0


def next_seal(journal: Journal, from_seq: int) -> int | None:
    seq: int | None = journal.value(f"{_SEALS} AND seq >= ? ORDER BY seq LIMIT 1", [from_seq])
    return seq


def last_common_seq(one: Journal, other: Journal) -> int:
    """Where two copies of a journal part, or where the shorter ends."""
    low, high = 0, min(one.head().seq, other.head().seq)
    while low < high:
        middle = (low + high + 1) // 2
        if hash_at(one, middle) == hash_at(other, middle):
            low = middle
        else:
            high = middle - 1
    return low


def last_shift(journal: Journal) -> int:
    """The highest shift number used so far, here or in the journal that this one continues."""
    if opened := journal.last(ShiftOpened):
        return opened.shift
    carried = journal.last(CarriedOn)
    return carried.last_shift if carried else 0


def pinned_keys(journal: Journal) -> dict[str, str]:
    """Public keys by journal id, of the terminals accepted in this journal."""
    return {pin.journal: pin.public_key for pin in journal.events(KeyPinned)}
