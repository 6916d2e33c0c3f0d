import hashlib
import random
from datetime import UTC, datetime

import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.cards import parse_cards
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.progress import Cancelled
from dealer_assist.services import disputes
from dealer_assist.services.approval import Approval
from dealer_assist.services.attachments import attachment_path, copy_attachment
from dealer_assist.services.differences import resolve_difference
from dealer_assist.statements.attention import Concern, needs_attention
from tests.desk_support import desk_beside
from tests.support import deal, login, play


@pytest.fixture
def desk(live):
    with desk_beside(live) as desk:
        yield desk


def rule(desk, number, ruling, amount=None, **options):
    return disputes.rule(desk.station, desk.records, number, ruling, "Video", amount, **options)


def resolve(desk, put_right):
    journals = desk.records.journals
    resolve_difference(desk.station, journals, desk.hand(), put_right=put_right, note="Counted")


def refusal_of(action, *arguments, **options):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **options)
    return caught.value.code


@pytest.mark.parametrize(
    ("paid", "put_right", "ruling", "amount", "ruled", "moves"),
    [
        (11000, None, Ruling.UPHOLD, None, 11000, 0),
        (11000, None, Ruling.VOID, None, 0, -11000),
        (11000, None, Ruling.ADJUST, 15000, 15000, 4000),
        (11000, None, Ruling.GOODWILL, 2000, 13000, 2000),
        (9000, None, Ruling.UPHOLD, None, 11000, 2000),
        (9000, None, Ruling.GOODWILL, 500, 11500, 2500),
        (9000, None, Ruling.VOID, None, 0, -9000),
        (9000, True, Ruling.UPHOLD, None, 11000, 0),
        (9000, True, Ruling.VOID, None, 0, -11000),
        (9000, False, Ruling.UPHOLD, None, 11000, 2000),
        (12000, None, Ruling.UPHOLD, None, 11000, -1000),
        (12000, True, Ruling.ADJUST, -3000, -3000, -14000),
    ],
)
def test_what_a_ruling_moves(desk, paid, put_right, ruling, amount, ruled, moves):
    play(desk.table) if paid == 11000 else desk.pay_wrongly(paid)
    if put_right is not None:
        resolve(desk, put_right)
    number = desk.dispute()
    head = desk.station.journal.head()
    preview = disputes.preview_ruling(desk.station, desk.records, number, ruling, amount)
    assert desk.station.journal.head() == head
    assert rule(desk, number, ruling, amount) == preview
    [recorded] = desk.cases().dispute(number).rulings
    assert (recorded.event.ruled, recorded.event.adjustment) == (ruled, moves)
    assert desk.cases().open_differences() == []


def test_all_that_moved_adds_up_to_the_last_ruling_whatever_the_clock_does(desk, clock):
    desk.pay_wrongly(9000)
    chance, number = random.Random(4), desk.dispute()
    for _ in range(30):
        clock.now_ms += chance.randint(-90_000, 60_000)
        ruling = chance.choice(list(Ruling))
        amount = chance.randint(1, 9000) if ruling in ("adjust", "goodwill") else None
        terms, cases = rule(desk, number, ruling, amount, second=login("Sven")), desk.cases()
        moved = sum(item.amount for item in cases.adjustments())
        assert 9000 + moved == terms.ruled == cases.ruled(desk.hand())
        if chance.random() < 0.3:
            number = desk.dispute()


def test_a_wrong_payment_found_after_the_ruling_is_open_again(desk):
    play(desk.table)
    rule(desk, desk.dispute(), Ruling.UPHOLD)
    desk.table.do(do.RecordPayment(1, 12000), Approval(login("Sven"), "Recount"))
    assert [item.unresolved for item in desk.cases().open_differences()] == [1000]
    resolve(desk, put_right=False)
    assert desk.cases().open_differences() == []


def test_a_ruling_is_refused_if_the_amounts_changed_since_the_preview(desk):
    desk.pay_wrongly(9000)
    number = desk.dispute()
    seen = disputes.preview_ruling(desk.station, desk.records, number, Ruling.UPHOLD)
    resolve(desk, put_right=True)
    assert refusal_of(rule, desk, number, Ruling.UPHOLD, previewed=seen) == "changed"


def test_an_adjustment_posts_on_its_own_day(desk, clock):
    play(desk.table)
    number = desk.dispute()
    clock.set(datetime(2026, 3, 17, 12, tzinfo=UTC))
    rule(desk, number, Ruling.GOODWILL, 500)
    [posted] = desk.cases().adjustments()
    assert (posted.day, posted.hand, posted.dispute) == ("2026-03-17", desk.hand(), number)


@pytest.mark.parametrize(
    ("ruling", "amount"),
    [("adjust", None), ("goodwill", 0), ("goodwill", -5), ("void", 5), ("adjust", 10**13)],
)
def test_bad_amounts_are_refused(desk, ruling, amount):
    play(desk.table)
    assert refusal_of(rule, desk, desk.dispute(), Ruling(ruling), amount) == "bad_amount"


def test_who_may_do_what(desk):
    play(desk.table)
    desk.table.change_dealer(login("Mara"))
    play(desk.table)
    assert refusal_of(rule, desk, desk.dispute(2), Ruling.UPHOLD) == "own_hand"
    desk.become("Sven")
    number = desk.dispute(1)
    assert refusal_of(rule, desk, number, Ruling.UPHOLD) == "not_allowed"
    desk.become("Audrey")
    for action in (disputes.add_note, disputes.record_notified):
        assert refusal_of(action, desk.station, desk.records, number, "x") == "not_allowed"
    assert refusal_of(desk.dispute) == "not_allowed"


def test_a_dispute_needs_a_real_hand_and_a_ruling_needs_it_paid(desk):
    deal(desk.table)
    assert refusal_of(desk.dispute, 9) == "no_such_round"
    assert refusal_of(desk.dispute, 1, 5) == "no_such_box"
    assert refusal_of(desk.dispute, claim=" ") == "missing_text"
    number = desk.dispute()
    assert refusal_of(desk.dispute) == "already_open"
    assert refusal_of(rule, desk, number, Ruling.VOID) == "round_open"
    assert refusal_of(rule, desk, 7, Ruling.VOID) == "no_such_dispute"


def test_the_regulator_reminder_comes_with_size_or_age_and_goes_when_recorded(desk, clock):
    play(desk.table, hands=("2h 5h 9h Jh Kh", None))
    small, large = desk.dispute(1, 1, amount=50_000), desk.dispute(1, 2, amount=50_001)

    def due():
        settings = desk.station.house.settings
        return [n for n, d in desk.cases().disputes.items() if d.must_notify(settings, clock())]

    assert due() == [large]
    disputes.record_notified(desk.station, desk.records, large, "Ref 12")
    clock.now_ms += 8 * 86_400_000
    assert due() == [small]


def test_a_flag_waits_until_cleared_and_a_later_one_waits_again(desk):
    play(desk.table, hands=("2h 5h 9h Jh Kh", None))
    [table] = desk.records.tables
    clearing = (disputes.clear_flag, desk.station, desk.records, table.id, 1, "Explained")
    assert refusal_of(*clearing) == "no_change"
    desk.table.do(do.FlagDispute(1))
    clearing[0](*clearing[1:])
    assert not desk.cases().flag_is_waiting(table, 1)
    desk.table.do(do.FlagDispute(2))
    assert desk.cases().flag_is_waiting(table, 1)
    desk.dispute(1, 2)
    assert not desk.cases().flag_is_waiting(table, 1)


def test_an_attached_file_is_kept_by_hash_and_a_change_to_it_is_found(desk, folder, tmp_path):
    play(desk.table)
    number, source, copy = desk.dispute(), tmp_path / "Жанна.png", tmp_path / "copy.png"
    attaching = (desk.attach, number, source)
    assert refusal_of(*attaching) == "bad_file"
    source.write_bytes(b"frame")
    desk.attach(number, source)
    assert refusal_of(*attaching) == "no_change"
    [(_, _, file)] = desk.cases().dispute(number).files
    assert (file.name, file.sha256) == ("Жанна.png", hashlib.sha256(b"frame").hexdigest())
    copy_attachment(folder, file, copy)
    attachment_path(folder, file).write_bytes(b"other")
    assert refusal_of(copy_attachment, folder, file, copy) == "bad_file"
    assert copy.read_bytes() == b"frame"


def test_a_cancelled_attachment_leaves_nothing(desk, folder, tmp_path):
    def cancel_while_copying(done, total):
        if done == total:
            raise Cancelled

    play(desk.table)
    number, source = desk.dispute(), tmp_path / "clip.mp4"
    source.write_bytes(b"frames")
    with pytest.raises(Cancelled):
        desk.attach(number, source, cancel_while_copying)
    assert not desk.cases().dispute(number).files
    assert not list((folder / "attachments").iterdir())


def still_open(desk):
    return [item.unresolved for item in desk.cases().open_differences()]


def record_payment(desk, net):
    desk.table.do(do.RecordPayment(1, net), Approval(login("Sven"), "Recount"))


def correct_to_high_card(desk):
    """The flush was a misread: the box loses 30.00."""
    box = desk.table.station.journal.round(1).state.box(1)
    misread = box._replace(shown=parse_cards("2h 5h 9h Jh Kd"))
    desk.table.do(do.Correct((misread,), None), Approval(login("Sven"), "Video"))


@pytest.mark.parametrize(
    ("recounted", "unresolved"), [(11000, []), (12000, []), (14000, [1000]), (10000, [-1000])]
)
def test_a_sum_left_as_paid_never_becomes_a_debt_the_other_way(desk, recounted, unresolved):
    desk.pay_wrongly(13000)
    resolve(desk, put_right=False)
    record_payment(desk, recounted)
    assert still_open(desk) == unresolved
    if unresolved:
        resolve(desk, put_right=False)
        assert still_open(desk) == []


def test_a_tables_fast_clock_does_not_reopen_what_a_ruling_settled(desk, clock):
    desk.pay_wrongly(9000)
    clock.now_ms += 600_000
    resolve_difference(
        desk.table.station,
        desk.records.journals,
        desk.hand(),
        put_right=False,
        note="Player had left",
        who=login("Sven"),
    )
    clock.now_ms -= 500_000
    assert rule(desk, desk.dispute(), Ruling.UPHOLD).adjustment == 2000
    assert still_open(desk) == []


def test_a_difference_is_not_resolved_for_another_sum_than_was_shown(desk):
    desk.pay_wrongly(12000)
    record_payment(desk, 9000)
    arguments = (resolve_difference, desk.station, desk.records.journals, desk.hand())
    assert refusal_of(*arguments, put_right=True, note="Taken", shown=1000) == "changed"
    assert desk.cases().adjustments() == []


@pytest.mark.parametrize(
    ("ruling", "amount", "again"),
    [("uphold", None, True), ("goodwill", 500, True), ("adjust", -3000, False)],
)
def test_a_correction_after_a_ruling_that_rested_on_the_cards_asks_for_another(
    desk, clock, ruling, amount, again
):
    def concerns():
        found = needs_attention(desk.records, desk.cases(), desk.station.today(), clock())
        return [item.concern for item in found]

    play(desk.table)
    number = desk.dispute()
    rule(desk, number, Ruling(ruling), amount)
    assert concerns() == []
    correct_to_high_card(desk)
    assert concerns() == [Concern.RULING] * again
    assert rule(desk, number, Ruling.UPHOLD).ruled == -3000
    assert concerns() == [] and desk.cases().adjusted(desk.hand()) == -14000


@pytest.mark.parametrize("seed", range(4))
def test_putting_right_only_ever_brings_the_player_nearer_their_due(desk, seed):
    def beyond_due():
        state, cases = desk.table.station.journal.round(1).state, desk.cases()
        ruled = cases.ruled(desk.hand())
        due = state.computed[1].net if ruled is None else ruled
        return state.paid(1) + sum(item.amount for item in cases.adjustments()) - due

    desk.pay_wrongly(9000)
    chance, number = random.Random(seed), desk.dispute()
    for step in range(12):
        if step == 5:
            correct_to_high_card(desk)
        else:
            record_payment(desk, chance.randint(-50, 150) * 100 + step + 1)
        before = beyond_due()
        if chance.random() < 0.2:
            rule(desk, number, Ruling.GOODWILL, 500)
            assert beyond_due() == 0
        elif still_open(desk):
            resolve(desk, put_right=chance.random() < 0.5)
            assert min(0, before) <= beyond_due() <= max(0, before)
        assert still_open(desk) == []


def test_a_file_is_recorded_under_whoever_began_attaching_it(desk, folder, tmp_path):
    play(desk.table)
    number, source, mara = desk.dispute(), tmp_path / "clip.mp4", desk.station.user
    source.write_bytes(b"frames")
    attaching = disputes.Attaching(desk.station, desk.records, number, source)
    desk.become("Audrey")
    assert refusal_of(disputes.Attaching, desk.station, desk.records, 1, source) == "not_allowed"
    attaching.record(attaching.copy())
    [(_, by, file)] = desk.cases().dispute(number).files
    assert by == mara.id
    assert refusal_of(copy_attachment, folder, file, folder / "journal.db") == "bad_output"
