from PySide6.QtWidgets import QLabel, QPushButton

from dealer_assist.services.opening import open_desk_station
from dealer_assist.services.permissions import Permission
from dealer_assist.ui.desk.window import DeskWindow
from tests.analysis.protection.faulty_table import FAVOURITE, deal_faulty_rounds, use_rough_odds
from tests.ui.screen_reader import unnamed


def test_a_check_shows_findings_that_lead_to_their_hands(qtbot, table, folder, clock, monkeypatch):
    use_rough_odds(monkeypatch)
    deal_faulty_rounds(table)
    with open_desk_station(folder, clock) as station:
        station.sign_in_to_training(Permission.RULE)
        window = DeskWindow(station)
        qtbot.addWidget(window)
        window.show()
        window.show_page("protection")
        page = window.page("protection")
        page.check.click()
        qtbot.waitUntil(lambda: page.statement is not None, timeout=60_000)

        assert page.tabs.tabText(0) == "Findings (2)"
        said = " ".join(label.text() for label in page.tabs.widget(0).findChildren(QLabel))
        assert "nobody saw the A♠" in said
        assert FAVOURITE in said
        assert not page.grab().isNull()
        assert unnamed(page) == []
        with qtbot.waitSignal(window.desk.hand_wanted) as wanted:
            page.tabs.widget(0).findChildren(QPushButton)[-1].click()
        assert wanted.args[1] == 126
        window.close()
