from contextlib import closing
from dataclasses import replace

import psycopg
import pytest

from dealer_assist.floor.backup import back_up
from dealer_assist.floor.restore import restore
from dealer_assist.floor.segment import IncompleteFile, pack, segments_of
from dealer_assist.floor.server.connection import connect
from dealer_assist.floor.server.logins import add_login, remove_login
from dealer_assist.floor.server.passing_on import Relay
from dealer_assist.floor.share import share_at, share_of
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.lineage import sealed_upto
from dealer_assist.services import opening
from dealer_assist.services.floor.joining import join_floor, read_floor
from tests.floor_support import contents, numbered
from tests.support import login, play, run


def whole_journal(station):
    [segment] = segments_of(station.journal, 0, sealed_upto(station.journal))
    return segment


@pytest.fixture(params=["folder", "server"])
def share(request, tmp_path):
    if request.param == "server":
        place = add_login(request.getfixturevalue("owner"), "Desk", is_desk=True)
    else:
        (place := tmp_path / "share").mkdir()
    with closing(share_at(place)) as share:
        yield share


def test_a_folder_and_a_server_keep_entries_notices_and_files_alike(share, live):
    segment, journal_id = whole_journal(live.station), live.station.journal.id
    published = share.journal(journal_id)
    assert (share.is_in_use(), share.journals(), published.last_name()) == (False, [], None)
    name = published.write(segment)
    assert published.write(segment) == name == published.last_name()
    assert [one.journal_id for one in share.journals()] == [journal_id]
    assert (published.names(0), published.read(name)) == ([name], segment)
    assert published.has(name) and not published.has(name._replace(last_seq=999))

    for number, content in ((1, b"first"), (2, b"second"), (2, b"again")):
        share.write_notice(journal_id, number, content)
    assert (share.desk_ids(), share.notice_numbers(journal_id)) == ([journal_id], [2])
    assert share.read_notice(journal_id, 2) == b"again"

    kept = published.put_file(b"\xff\xd8\0picture")
    assert (published.file_hashes(), published.read_file(kept)) == ([kept], b"\xff\xd8\0picture")
    published.remove_file(kept)
    assert published.file_hashes() == []
    for absent in (kept, "../../desks"):
        with pytest.raises(IncompleteFile):
            published.read_file(absent)


def test_not_even_a_desk_replaces_or_removes_its_entries(served):
    published = served.closing(share_at(served.address)).journal(served.desk.journal.id)
    name = published.write(first := whole_journal(served.desk))
    published.write(replace(first, previous=b"changed"))
    with pytest.raises(Refusal, match="does not allow this login"):
        served.closing(share_at(served.address)).store.remove(
            f"desk-journals/{published.journal_id}/00000000"
        )
    assert (published.names(0), published.read(name)) == ([name], first)


def test_a_table_can_only_add_to_its_own_journal(served):
    one, two = served.table("Table 1", 1), served.table("Table 2", 1)
    address = served.use_server(one.station)
    served.use_server(two.station)
    for station in (one.station, two.station, served.desk):
        served.send(station)
    share = served.closing(share_at(address))
    own, other = (share.journal(table.station.journal.id) for table in (one, two))
    [name], picture = own.names(0), own.put_file(b"picture")
    for not_allowed in (
        lambda: other.write(whole_journal(two.station)),
        lambda: other.put_file(b"picture"),
        lambda: share.journal(served.desk.journal.id).write(whole_journal(served.desk)),
        lambda: share.write_notice(own.journal_id, 1, b"notice"),
        lambda: own.remove_file(picture),
        lambda: share.store.write("elsewhere/file", b""),
    ):
        with pytest.raises(Refusal, match="does not allow this login"):
            not_allowed()
    first = own.read(name)
    own.write(replace(first, previous=b"changed"))
    assert own.read(name) == first
    with connect(address) as direct:
        for sql in (
            "DELETE FROM floor.files",
            "UPDATE floor.files SET content = ''",
            "INSERT INTO floor.files VALUES ('a', 'b', '')",
            "UPDATE floor.logins SET is_desk = true",
            "UPDATE floor.journals SET terminal = 'Table 1'",
            "SELECT floor.reserve('j', 1, 1, 1, 'd', 1, 't', 0)",
        ):
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                direct.execute(sql)


def test_the_servers_owner_can_forge_nothing(served):
    table = served.table(rounds=2)
    served.use_server(table.station)
    served.send(table.station)
    real = whole_journal(table.station)
    last = [row for row in real.rows if row.type == "box_staked"][-1]
    rows = [
        r._replace(payload=r.payload.replace(b"1000", b"2000")) if r is last else r
        for r in real.rows
    ]
    with connect(served.owner) as direct:
        sql = "UPDATE floor.files SET content = %s WHERE content IS NOT NULL"
        direct.execute(sql, [pack(replace(real, rows=rows))])
    served.collect(served.address)
    assert (served.counted(), served.troubles()) == (numbered("Table 1", 1), ["refused"])


def test_a_removed_login_stops_at_once_and_its_successor_carries_on(served):
    table = served.table(rounds=1)
    share = served.closing(share_at(served.use_server(table.station)))
    served.send(table.station)
    share.check_present()
    remove_login(served.owner, "table 1")
    with pytest.raises(Refusal):
        share.journals()
    play(table)
    with pytest.raises(Refusal, match="password authentication failed"):
        served.send(table.station)
    served.use_server(table.station)
    served.send(table.station)
    served.collect(served.address)
    assert served.counted() == numbered("Table 1", 2)


def test_a_floor_moves_with_its_history_and_a_table_then_carries_on(served):
    retired, moving = served.table("Table 1", 2), served.table("Table 2", 1)
    for table in (retired, moving):
        served.publish(table)
    served.collect()
    Relay(served.desk.folder, served.closing(share_at(served.address))).pass_on()
    play(moving)
    served.use_server(moving.station)
    served.send(moving.station)
    assert restore(served.address, served.root / "new", "Table 1").sound
    assert contents(served.root / "new" / "journal.db") == contents(retired.station.journal.path)
    served.collect(served.address)
    assert sorted(served.counted()) == numbered("Table 1", 2) + numbered("Table 2", 2)
    assert served.troubles() == []


def test_a_table_joins_and_is_restored_by_its_address(served):
    served.send(served.desk)
    address, folder = add_login(served.owner, "Table 7", is_desk=False), served.root / "joined"
    join_floor(folder, read_floor(address), "Table 7", login("Mara"), served.clock)
    with opening.open_table_station(folder, served.clock) as station:
        served.send(station)
        first_id = station.journal.id
    again = served.root / "again"
    done = run("restore", address.with_secrets(), "--table", "Table 7", "--data", again)
    assert done.exit_code == 0 and f"Restored Table 7 from {address}." in done.output
    with opening.open_table_station(again, served.clock) as station:
        assert station.journal.identity.continues.journal == first_id
        assert share_of(station.terminal, again) == share_at(address)
        served.send(station)


def test_the_password_is_only_beside_the_keys(served, cluster):
    served.send(served.desk)
    back_up(served.desk.folder, served.root / "backups")
    files = [cluster.log, *(path for path in served.root.rglob("*") if path.is_file())]
    holding = [path for path in files if served.address.password.encode() in path.read_bytes()]
    assert [path.parent for path in holding] == [served.desk.folder / "keys"]
    assert "CREATE ROLE" in cluster.log.read_text()
