"""Places in a journal's chain, and what ties it to other journals."""

from collections.abc import Iterable

from dealer_assist.journal.events.floor import KeyPinned
from dealer_assist.journal.reader import Journal
from dealer_assist.text.language import ENGLISH, speaking
from dealer_assist.text.phrases import desk_name


def tip_of(entry_hash: bytes) -> str:
    """Enough of a hash to tell two histories apart in a file's name."""
    return entry_hash[:8].hex()


def holds(journal: Journal, seq: int, tip: str) -> bool:
    """Whether this entry, and so all before it, is in the journal."""
    found = journal.hash_at(seq)
    return found is not None and tip_of(found) == tip


def sealed_upto(journal: Journal, upto_seq: int | None = None) -> int:
    """The entry that is the last seal, or 0."""
    seal = journal.last_seal(upto_seq)
    return seal.seq if seal else 0


def last_common_seq(one: Journal, other: Journal) -> int:
    """Where two copies of a journal part, or where the shorter ends."""
    low, high = 0, min(one.head().seq, other.head().seq)
    while low < high:
        middle = (low + high + 1) // 2
        if one.hash_at(middle) == other.hash_at(middle):
            low = middle
        else:
            high = middle - 1
    return low


def pinned_keys(journal: Journal) -> dict[str, str]:
    """Public keys by journal id, of the terminals accepted in this journal."""
    return {pin.journal: pin.public_key for pin in journal.events(KeyPinned)}


def pinned_name(pin: KeyPinned) -> str:
    """A desk has no name of its own, and is pinned under the English of what it is called."""
    with speaking(ENGLISH):
        is_desk = pin.name == desk_name(pin.journal)
    return desk_name(pin.journal) if is_desk else pin.name


def forebears(journal_id: str, journals: Iterable[Journal]) -> list[str]:
    """This id, then those that it was restored from in turn, as far as `journals` tell."""
    earlier = {j.id: j.identity.continues.journal for j in journals if j.identity.continues}
    line = [journal_id]
    while line[-1] in earlier:
        line.append(earlier.pop(line[-1]))
    return line
