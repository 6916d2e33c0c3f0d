"""Records that release 1 left in a bad state, and called verified.

Release 1 itself wrote each folder of release-1-rulings.zip. The tests say what was done.
"""

import zipfile
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from dealer_assist.floor.publishing import Publisher
from dealer_assist.floor.share import share_at
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import Ruling
from tests.floor.rulings_support import Manager, verdict
from tests.reports.reading import report
from tests.support import PINS, run

HERE = Path(__file__).parent


@pytest.fixture
def desk_of(tmp_path, clock):
    """Unpacks a story, and opens one of its desks."""
    clock.now_ms += 1_800_000
    with ExitStack() as stack, zipfile.ZipFile(HERE / "release-1-rulings.zip") as zipped:

        def open_desk(story, name="desk"):
            if not (tmp_path / story).exists():
                zipped.extractall(tmp_path, [n for n in zipped.namelist() if n.startswith(story)])
            folder = tmp_path / story / name
            return Manager.at(folder, clock, lambda desk: stack.enter_context(closing(desk)))

        yield open_desk


def test_a_void_made_at_a_tables_own_desk_is_collected_and_counts(desk_of):
    main, local = desk_of("voided-once"), desk_of("voided-once", "table")
    hand, share = local.ask(lambda cases: cases.dispute(1).hand), main.folder.parent / "share"
    assert (main.rules, local.rules) == (True, False)
    with closing(Publisher(local.folder / "journal.db", share_at(share))) as table:
        table.poll()
    main.collect(share, accept=False)
    with pytest.raises(Refusal, match="holds disputes or rulings, which are not counted"):
        main.void(hand)
    main.collect(share)
    assert main.dispute(hand) == 2
    assert main.rule(2) == 0
    assert verdict(main.folder)[0] == 0


def test_a_hand_voided_at_two_desks_is_found_and_both_disputes_can_be_reached(desk_of, tmp_path):
    main, local = desk_of("voided-twice"), desk_of("voided-twice", "table")
    main.collect(local.folder)
    status, said = verdict(main.folder)
    assert status == 1 and f"+300.00 at Desk {local.id[:6]}, +300.00 at Desk {main.id[:6]}" in said
    assert main.owed() == [-30000]
    theirs, ours = f"1-{local.id[:6]}", f"1-{main.id[:6]}"
    main.note(theirs, "Opened at the table")
    assert "Opened at the table" in report(main.folder, "dispute", number=theirs)
    assert "Opened at the table" not in report(main.folder, "dispute", number=ours)
    printing = ("-o", tmp_path / "dispute.pdf", "--data", main.folder)
    assert run("report", "dispute", ours, *printing).exit_code == 0
    unclear = run("report", "dispute", 1, *printing)
    assert unclear.exit_code == 2 and f"{theirs} (Ann), {ours} (Ann Lee)" in unclear.output
    assert main.rule(theirs, Ruling.VOID) == -30000
    main.review_all()
    assert verdict(main.folder)[0] == 0 and not main.owed()


def test_a_payment_put_right_again_after_a_restore_is_found(desk_of):
    desk = desk_of("paid-again")
    status, said = verdict(desk.folder)
    assert status == 1 and "that record is not here" in said
    desk.collect(desk.folder.parent / "lost")
    assert desk.troubles() == ["paid_twice", "key_not_accepted"]
    assert desk.owed() == [-2000]


def test_a_ruling_left_on_another_players_hand_is_found(desk_of):
    """Ann's round 2 was voided, an older journal.db put back, and Bob dealt a new round 2."""
    desk = desk_of("copied-back")
    status, said = verdict(desk.folder)
    assert status == 1 and "round 2, box 1: the hand that was disputed" in said
    assert desk.ask(lambda cases: cases.ruled(cases.dispute(1).hand)) is None


def test_a_ruling_in_a_tables_journal_is_found(desk_of):
    desk = desk_of("forged")
    status, said = verdict(desk.folder)
    assert status == 1 and "is a dispute_ruled, which only a desk may write" in said
    printed = report(desk.folder, "dispute")
    assert "NOT VERIFIED" in printed and "only a desk" in printed and "Generous" not in printed
    players_copy = report(desk.folder, "dispute", players_copy=True)
    assert "NOT VERIFIED" in players_copy and "only a desk" not in players_copy


def test_chips_moved_for_a_hand_from_before_a_restore_are_in_their_shift(desk_of):
    desk = desk_of("old-hand")
    assert "Wrong payment put right" in report(desk.folder, "shift", number=2)
    assert verdict(desk.folder)[0] == 0


def test_a_new_desk_collects_what_a_release_1_table_published(tmp_path):
    with zipfile.ZipFile(HERE.parent / "frozen" / "format-1-floor.zip") as zipped:
        zipped.extractall(tmp_path, [n for n in zipped.namelist() if n.startswith("share/")])
    as_mara = {"env": {"DEALER_ASSIST_PIN": PINS["Mara"]}}
    desk = ("--data", tmp_path / "desk")
    collecting = ("collect", tmp_path / "share", "--accept", "--user", "Mara", *desk)
    assert "53 new entries" in run(*collecting, **as_mara).output
    assert run("verify", *desk).exit_code == 0
    assert run("export", *desk).stdout.count("\n") > 1
