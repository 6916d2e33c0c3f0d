import pytest

from dealer_assist.journal.chain import FIRST_PREVIOUS_HASH, entry_hash
from dealer_assist.journal.walk import Break, walk
from tests.support import play


@pytest.fixture
def journal(table):
    play(table)
    return table.station.journal


def breaks(rows, signer):
    return [(row.seq, why) for row, why in walk(rows, 0, FIRST_PREVIOUS_HASH, signer) if why]


def test_one_change_gives_one_break(journal):
    rows = list(journal.rows("1"))
    assert breaks(rows, journal.identity) == []
    assert breaks(rows[:4] + rows[5:], journal.identity) == [(6, Break.MISSING)]
    like_null = [{column: value} for column in ("round", "box") for value in (0, 0.0, "", b"")]
    for change in ({"at_ms": "noon"}, {"actor": "x"}, *like_null):
        changed = [*rows[:4], rows[4]._replace(**change), *rows[5:]]
        assert breaks(changed, journal.identity) == [(5, Break.CHANGED)]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"at_ms": 1}, Break.FALSE_SEAL),
        ({"payload": b"{"}, Break.UNREADABLE_SEAL),
        ({"version": 2}, Break.UNREADABLE_SEAL),
    ],
)
def test_a_seal_that_was_hashed_again_needs_the_key(journal, change, why):
    *rows, seal = journal.rows("1")
    seal = seal._replace(**change)
    rows.append(seal._replace(hash=entry_hash(rows[-1].hash, seal)))
    assert breaks(rows, journal.identity) == [(seal.seq, why)]
    assert breaks(rows, None) == []
