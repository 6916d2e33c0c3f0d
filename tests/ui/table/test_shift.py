import pytest
from PySide6.QtWidgets import QApplication

from dealer_assist.game import commands as do
from dealer_assist.journal.events import shifts as ev
from dealer_assist.journal.events.cases import DifferenceResolved
from dealer_assist.journal.events.house import ReportPrinted, Role
from dealer_assist.services import opening, staff
from dealer_assist.services.table import Table
from tests.support import counted, deal, login, play, run
from tests.ui.table.dealers import HANDS, HIDDEN, Touch


def count(dealer, slip, *counts):
    """From the highest chip down."""
    for typed in counts:
        dealer.amount(typed)
        dealer.press("Next chip")
    dealer.press("Done")
    dealer.write(slip)


def test_a_shift_from_open_to_close_with_its_chips(dealer, monkeypatch):
    backups, journal = [], dealer.table.station.journal
    monkeypatch.setattr(dealer.window.floor, "shift_closed", lambda: backups.append(True))
    dealer.press("Menu", "Dealer and shift", "Close the shift", "Skip", "Skip", "Close shift")
    assert journal.last(ev.ShiftClosed) == ev.ShiftClosed(1, None, logged=0) and backups
    dealer.press("Open shift")
    count(dealer, "1", "", "40", "", "4")
    assert "40×500 + 4×25" in dealer.text_on(dealer.console.left)
    dealer.sign("Sven")
    assert journal.last(ev.ShiftOpened).chip_float == 20_100_00
    assert "Shift 2" in dealer.text_on(dealer.console.header)
    dealer.press("Menu", "Dealer and shift", "Credit")
    count(dealer, "2", "", "", "2")
    dealer.sign("Sven")
    dealer.press("Menu", "Dealer and shift", "Close the shift")
    count(dealer, "3", "15")
    dealer.amount("100")
    dealer.press("Done")
    assert "4,800" not in dealer.text_on(dealer.console)
    dealer.sign("Sven")
    moves = [(event.move, event.amount) for event in journal.events(ev.ChipsMoved)]
    assert moves == [("credit", 200_00), ("drop", 100_00)]
    assert "4,800 short of the logged play. A manager must review this." in dealer.remark


def test_a_used_slip_is_refused_and_the_count_is_kept(typist):
    typist.table.shifts.move_chips(ev.ChipMove.FILL, counted(500_00, "12"), login("Sven"))
    typist.press("Menu", "Dealer and shift", "Fill")
    assert not typist.button("Done").enabled
    count(typist, "12", "", "3", "", "", "", "", "0.5")
    assert typist.remark == "Slip 12 is already recorded in shift 1, for 500."
    typist.press("Cancel")
    assert "Total: 1,500.50" in typist.text_on(typist.console.left)


def test_a_large_difference_takes_two_pins_at_the_table(live, seat, qtbot):
    deal(live)
    live.do(do.RecordPayment(1, -live.station.house.rules.large_win))
    live.do(do.Pay())
    dealer = seat(live)
    qtbot.waitUntil(lambda: bool(dealer.window.controller.differences.found), timeout=20_000)
    dealer.press("Menu", "Differences", "Round 1, box 1", "Put right with chips")
    dealer.approve("Checked on camera")
    assert dealer.names == ["Mara"] and not live.station.journal.last(DifferenceResolved)
    dealer.sign("Mara")
    resolved = live.station.journal.last(DifferenceResolved)
    assert live.station.house.name_of(resolved.approver) == "Mara"


def test_a_mistyped_fill_is_corrected_with_a_supervisor(dealer):
    dealer.table.shifts.move_chips(ev.ChipMove.FILL, counted(50_000_00), login("Sven"))
    dealer.press("Menu", "Dealer and shift", "Correct a count")
    assert dealer.button("Fills").note == "50,000" and not dealer.button("Closing float").enabled
    dealer.press("Fills")
    dealer.amount("5000")
    dealer.press("Done")
    dealer.approve("Entered wrongly")
    assert dealer.remark == "Fills of shift 1: 5,000, was 50,000."
    assert dealer.table.station.journal.last(ev.CountCorrected).amount == 500_000


def test_the_dealer_changes_in_mid_round(dealer):
    dealer.deal()
    dealer.press("The rest bet", "Menu", "Dealer and shift", "Change dealer")
    dealer.sign("Sven")
    assert "Sven" in dealer.text_on(dealer.console.header)
    dealer.cards(f"{HIDDEN} {HANDS[0]}")
    dealer.press("Menu", "Irregularity", "Misdeal", "Not yet", "Dealer's error")
    # Sven has now dealt this hand, so he cannot approve it.
    assert dealer.names == ["Mara"]


def test_nothing_can_be_entered_until_a_dealer_signs_in(live, seat):
    live.station.sign_out()
    dealer = seat(live)
    assert dealer.prompt == "Who is dealing?"
    dealer.press("Cancel")
    dealer.amount("55")
    dealer.press("Sign in")
    dealer.sign("Dirk")
    assert live.station.user.name == "Dirk"
    assert dealer.prompt == "Enter the stakes"


@pytest.mark.parametrize(
    "path", [("Dealer and shift", "Change dealer"), ("Irregularity", "Misdeal", "Dealer's error")]
)
def test_someone_just_added_at_the_desk_is_listed(typist, folder, clock, path):
    typist.deal()
    with opening.open_desk_station(folder, clock) as desk:
        staff.add_person(desk, "Nora", Role.SUPERVISOR, "8263", login("Mara"))
    typist.press("Menu", *path)
    assert "Nora" in typist.names


def test_the_deck_and_the_shift_wait_for_the_round(typist):
    typist.deal()
    typist.press("Menu", "Dealer and shift")
    assert not typist.button("Change deck").enabled
    assert not typist.button("Close the shift").enabled


def test_a_long_staff_list_is_paged_and_found_by_letter(live, seat):
    for name in ("Bo", "Chen", "Ewa", "Жанна", "R&D <b>x<y"):
        staff.add_person(live.station, name, Role.DEALER, "8263", login("Mara"))
    live.station.sign_out()
    dealer = seat(live, Touch)
    assert "O A S I S" in dealer.text_on(dealer.console.felt)
    dealer.press("OK")
    assert dealer.remark == "Type your PIN first."
    dealer.press("More names…", "Жанна", "More names…")
    dealer.sign("R&D <b>x<y", "8263")
    assert live.station.user.name == "R&D <b>x<y"
    dealer.press("Menu", "Dealer and shift", "Change dealer")
    dealer.key("ж")
    dealer.amount("8263")
    dealer.press("OK")
    assert live.station.user.name == "Жанна"


def test_the_pin_pad_scales_with_the_window(typist):
    typist.press("Menu", "Dealer and shift", "Change dealer")
    typist.window.resize(3840, 2160)
    QApplication.processEvents()
    keys = typist.buttons_on(typist.console.right).values()
    assert len(keys) == 13 and min(rect.height() for rect in keys) >= 48 * 2.8


@pytest.mark.parametrize("ending", ["crash", "two crashes", "closed", "signed out"])
def test_only_after_a_crash_is_the_dealer_offered_again(live, seat, folder, clock, ending):
    live.announce_start()
    live.change_dealer(login("Sven"))
    if ending == "two crashes":
        live.announce_start()
    elif ending == "closed":
        live.announce_stop()
    elif ending == "signed out":
        live.station.sign_out()
    live.station.close()
    with opening.open_table_station(folder, clock) as station:
        dealer = seat(Table(station))
        offered = "crash" in ending
        assert dealer.button("OK").note == ("Sven" if offered else "Dana")
        assert ("Sven was dealing" in dealer.text_on(dealer.console.left)) == offered
        assert station.user is None
        dealer.window.close()


def test_a_report_made_after_a_crash_does_not_change_who_was_dealing(live, seat, folder, clock):
    live.announce_start()
    play(live)
    live.station.close()
    output = folder.parent / "round.pdf"
    arguments = "report", "round", "1", "--data", folder, "-o", output, "--user", "Mara"
    assert run(*arguments, env={"DEALER_ASSIST_PIN": login("Mara").pin}).exit_code == 0
    with opening.open_table_station(folder, clock) as station:
        assert station.house.people[station.journal.last_entry(ReportPrinted).actor].name == "Mara"
        dealer = seat(Table(station))
        assert "Dana was dealing" in dealer.text_on(dealer.console.left)
        dealer.window.close()
