"""No amount is taken from a record that fails its check, and the player still gets an answer."""

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from dealer_assist.game import commands as do
from dealer_assist.integrity.scope import OneHand
from dealer_assist.integrity.verify import verify
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.queries.records import Records
from dealer_assist.services import disputes
from dealer_assist.services.differences import resolve_difference
from dealer_assist.services.importing import import_sheet
from dealer_assist.services.permissions import Permission
from dealer_assist.text.language import speaking
from tests.desk_support import desk_beside
from tests.integrity.tampering import check_folder, edit, rebuild
from tests.reports.reading import report
from tests.services.test_disputes import refusal_of, resolve, rule
from tests.sheets.samples import POWER_CUT
from tests.support import deal, login, play

TENFOLD = (
    "UPDATE entries SET payload = replace(payload, '000', '0000') "
    "WHERE round = 1 AND type IN ('box_staked', 'box_settled')"
)
FORGERIES = {
    "edited": [TENFOLD],
    "payment removed": ["DELETE FROM entries WHERE type = 'payment_recorded'"],
    "box removed": ["DELETE FROM entries WHERE round = 1 AND box = 1"],
    "ending removed": ["DELETE FROM entries WHERE round = 1 AND type IN ('round_paid', 'sealed')"],
    "round removed": ["DELETE FROM entries WHERE round = 1"],
    "garbled": ["UPDATE entries SET payload = '{' WHERE round = 1 AND type = 'decided'"],
    "search table": ["UPDATE boxes SET paid = 5 WHERE round = 1"],
}


@pytest.fixture
def desk(live):
    """Round 1 is worth +110.00, and 90.00 was paid."""
    with desk_beside(live) as desk:
        desk.pay_wrongly(9000)
        play(live)
        yield desk


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_failed_round_moves_no_chips_but_can_be_disputed(desk, folder, forgery):
    edit(folder, *FORGERIES[forgery])
    number = desk.dispute()
    disputes.add_note(desk.station, desk.records, number, "Asked for the video")
    head = desk.station.journal.head()
    for ruling, amount in (("uphold", None), ("void", None), ("adjust", 5), ("goodwill", 5)):
        assert refusal_of(rule, desk, number, Ruling(ruling), amount) == "not_verified"
    assert refusal_of(rule, desk, number, Ruling.UPHOLD, stated_paid=9000) == "not_verified"
    for put_right in (True, False):
        assert refusal_of(resolve, desk, put_right) == "not_verified"
    assert desk.station.journal.head() == head
    assert rule(desk, number, Ruling.ADJUST, 11000, stated_paid=9000).adjustment == 2000
    [(_, _, ruled)] = desk.cases().dispute(number).rulings
    assert (ruled.ruled, ruled.adjustment, ruled.computed) == (11000, 2000, None)
    assert ruled.stated_paid == 9000 and "failed its check" not in ruled.reason
    shown = ruled.reason_in_full(desk.station.house.rules.currency)
    assert "failed its check" in shown and "+90.00 EUR" in shown


def test_a_journal_rebuilt_under_another_key_fails_once_it_was_witnessed(desk, folder):
    number = desk.dispute()
    desk.station.record(*check_folder(folder).checked)
    edit(folder, "UPDATE entries SET at_ms = at_ms + 1 WHERE round = 1")
    rebuild(folder, Ed25519PrivateKey.generate())
    with Records(folder) as records:
        fault = disputes.fault_in(desk.station, records, desk.hand(2))
        assert fault.kind == "witness"
        assert (
            refusal_of(rule, desk._replace(records=records), number, Ruling.VOID) == "not_verified"
        )


def test_hashing_the_forgery_again_does_not_help(desk, folder):
    number = desk.dispute()
    edit(folder, TENFOLD)
    rebuild(folder)
    assert refusal_of(rule, desk, number, Ruling.VOID) == "not_verified"


def test_the_table_cannot_resolve_a_failed_round_either(desk, folder):
    edit(folder, TENFOLD)
    station, options = desk.table.station, {"put_right": True, "note": "x", "who": login("Sven")}
    code = refusal_of(resolve_difference, station, [station.journal], desk.hand(), **options)
    assert code == "not_verified"


@pytest.mark.parametrize(
    "forgery",
    [
        "UPDATE entries SET payload = replace(payload, '2000', '-90') WHERE type = 'dispute_ruled'",
        "DELETE FROM entries WHERE type = 'dispute_ruled'",
    ],
)
def test_a_forged_earlier_ruling_is_not_allowed_for(desk, folder, forgery):
    rule(desk, number := desk.dispute(), Ruling.UPHOLD)
    edit(folder, forgery, file="desk.db")
    assert refusal_of(rule, desk, number, Ruling.UPHOLD) == "not_verified"
    assert refusal_of(resolve, desk, True) == "not_verified"


def test_a_forged_resolution_at_the_table_is_not_allowed_for(desk, folder):
    station = desk.table.station
    options = {"put_right": True, "note": "x", "who": login("Sven")}
    resolve_difference(station, [station.journal], desk.hand(), **options)
    forged = "replace(payload, '\"adjustment\":2000', '\"adjustment\":0')"
    edit(folder, f"UPDATE entries SET payload = {forged} WHERE type = 'difference_resolved'")
    assert refusal_of(rule, desk, desk.dispute(), Ruling.UPHOLD) == "not_verified"


def test_a_sound_round_beside_a_failed_one_is_ruled_on_by_its_record(desk, folder):
    edit(folder, TENFOLD)
    number = desk.dispute(2)
    assert refusal_of(rule, desk, number, Ruling.VOID, stated_paid=1) == "bad_amount"
    assert rule(desk, number, Ruling.VOID).adjustment == -11000
    assert refusal_of(desk.dispute, 2, 5) != "not_verified"
    assert refusal_of(desk.dispute, 99) == "no_such_round"


@pytest.mark.parametrize("imported_since", [False, True])
def test_an_unfinished_round_is_no_fault(desk, folder, imported_since):
    deal(desk.table)
    if imported_since:
        desk.table.station.sign_in(login("Sven"), Permission.IMPORT)
        assert import_sheet(desk.table.station, POWER_CUT).added
        desk.table.change_dealer(login("Dana"))
    desk.table.do(do.FlagDispute(1))
    assert verify(OneHand(folder, desk.records.journals, desk.records.tables[0], 3)).ok
    assert refusal_of(rule, desk, desk.dispute(3), Ruling.VOID) == "round_open"


def test_a_report_states_no_debt_from_a_failed_round(desk, folder):
    assert "Still open: 20.00 underpaid" in report(folder, "round", number=1)
    edit(folder, TENFOLD)
    assert "Still open" not in report(folder, "round", number=1)


def test_a_stated_payment_reads_in_any_language(desk, folder):
    edit(folder, TENFOLD)
    with speaking("ru"):
        rule(desk, desk.dispute(), Ruling.ADJUST, 11000, stated_paid=9000)
    stated = "The manager stated the player's net before this ruling as +90.00 EUR."
    assert stated in report(folder, "dispute")
    russian = report(folder, "dispute", language="ru")
    assert "+90,00 EUR" in russian and "manager stated" not in russian
