"""Whatever is in a share, collecting neither crashes nor takes what the table did not seal."""

import gzip
import json
import shutil
from dataclasses import replace
from random import Random

import pytest

from dealer_assist.floor import segment
from dealer_assist.floor.notices import unpack_notice
from dealer_assist.floor.share import share_at
from dealer_assist.game.events import Decided, RoundPaid
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.chain import entry_hash
from dealer_assist.journal.flaws import Flaw, FlawKind, Unsound
from tests.floor_support import contents, numbered
from tests.integrity.tampering import check_folder

ODD_VALUES = (None, True, -1, 0, 2, 2**63, 2**70, 1.5, "", "../..", "é" * 300, "AAAA", [], {}, [[]])


def mutated(rng, packed):
    text = gzip.decompress(packed)
    way = rng.randrange(6)
    if way < 2:
        data = bytearray(text if way else packed)
        at = rng.randrange(len(data))
        data[at : at + rng.choice((1, 1, 5, len(data)))] = rng.randbytes(rng.randrange(3))
        return gzip.compress(data) if way else bytes(data)
    tree = json.loads(text)
    holder, key = rng.choice(list(_places(tree, rng.choice((2, 9)))))
    if way == 2:
        del holder[key]
    else:
        holder[key] = rng.choice(ODD_VALUES)
    return gzip.compress(json.dumps(tree).encode())


def _places(node, depth):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys if depth else ():
        yield node, key
        yield from _places(node[key], depth - 1)


@pytest.mark.parametrize("cases", [120, pytest.param(5000, marks=pytest.mark.slow)])
def test_mutated_files_add_nothing_that_was_not_sealed(floor, cases):
    table, rng = floor.table(), Random(cases)
    floor.play_and_publish(table)
    floor.collect()
    floor.play_and_publish(table)
    copy, file, truth = (
        floor.copy_of(table),
        floor.files()[-1],
        contents(table.station.journal.path),
    )
    pristine, start, whole = copy.read_bytes(), contents(copy), file.read_bytes()
    turned_away = 0
    for _ in range(cases):
        file.write_bytes(mutated(rng, whole))
        floor.collect(accept=False)
        # Some changes, such as to gzip's date or the advisory name, leave the entries intact.
        now = contents(copy)
        assert now in (start, truth)
        turned_away += now == start
        copy.write_bytes(pristine)
    assert turned_away > cases * 0.7
    assert set(floor.troubles()) == {"refused"}


def test_mutated_first_files_never_get_a_table_counted(floor):
    table, rng = floor.table(rounds=1), Random(1)
    floor.publish(table)
    [file] = floor.files()
    whole = file.read_bytes()
    for _ in range(40):
        file.write_bytes(mutated(rng, whole))
        floor.collect(accept=False)
        assert set(floor.troubles()) <= {"refused", "waiting"}
        assert floor.counted() == []
        shutil.rmtree(floor.desk.folder / "floor", ignore_errors=True)


def test_mutated_notices_are_refused_or_unchanged(floor):
    real, rng, refused = floor.notice(), Random(2), 0
    whole = next(floor.share.glob("desks/*/*")).read_bytes()
    for _ in range(500):
        try:
            assert unpack_notice(mutated(rng, whole)).house.events == real.house.events
        except Refusal:
            refused += 1
    assert refused > 400


@pytest.mark.parametrize(
    "bomb",
    [b"[" * 10**6, b'{"format":1,"x":' + b"[" * 10**6, bytes(2 * segment.LARGEST_BYTES)],
    ids=["deep", "deep field", "huge"],
)
def test_a_file_built_to_exhaust_the_reader_is_refused(bomb):
    with pytest.raises(Unsound):
        segment.unpack(gzip.compress(bomb, 1))


def test_a_newer_format_asks_for_an_update(floor):
    table = floor.table()
    floor.publish(table)
    floor.files()[0].write_bytes(gzip.compress(b'{"format": 3}'))
    assert "Update the program" in floor.collect().problems[0]
    assert not floor.findings()


def test_strays_in_the_share_are_passed_over(floor):
    floor.play_and_publish(floor.table())
    [file] = floor.files()
    for stray in ("Thumbs.db", f".{file.name}.part", f"{file.name} (1)"):
        file.with_name(stray).write_text("?")
    file.with_name(f"{1:012}-{2:012}-{'0' * 16}.json.gz").mkdir()
    (floor.share / "tables" / ("f" * 32)).write_text("?")
    assert not floor.collect().problems
    assert floor.counted() == numbered("Table 1", 1)


@pytest.mark.parametrize("event", [RoundPaid(), Decided(9, "bet")])
def test_nonsense_sealed_with_the_right_key_is_refused(floor, event):
    table = floor.table()
    floor.play_and_publish(table)
    floor.collect()
    journal = table.station.journal
    with journal.transaction():
        journal._write("", [event], 2, None, seal=True)
    floor.publish(table)
    floor.collect()
    assert "make no sense" in floor.findings()[0].text
    assert check_folder(floor.desk.folder).ok


def test_an_unsealed_tail_is_not_taken(floor):
    floor.play_and_publish(floor.table())
    real = segment.unpack(floor.files()[0].read_bytes())
    extra = real.rows[-2]._replace(seq=real.last_seq + 1)
    extra = extra._replace(hash=entry_hash(real.rows[-1].hash, extra))
    share_at(floor.share).journal(real.table.journal).write(replace(real, rows=[*real.rows, extra]))
    floor.collect()
    assert "is not sealed" in floor.findings()[0].text
    assert check_folder(floor.desk.folder).journals[1].head_seq == real.last_seq


@pytest.mark.parametrize("column", ["round", "box"])
def test_zero_does_not_pass_for_no_round_or_box(floor, column):
    floor.play_and_publish(floor.table())
    real = segment.unpack(floor.files()[0].read_bytes())
    real.rows[3] = real.rows[3]._replace(**{column: 0})
    assert segment.sound_part(real, real.table) == ([], Flaw(FlawKind.CHANGED, 4))
