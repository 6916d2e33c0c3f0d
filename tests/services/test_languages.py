from dataclasses import replace

import pytest

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Person, ReportPrinted, Role
from dealer_assist.services import opening
from dealer_assist.services.card_codes import read_code_map
from dealer_assist.services.permissions import Permission, check_permission, may
from dealer_assist.services.reports.printing import log_printing
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.services.typed_text import optional
from dealer_assist.text.language import current_language, speaking
from tests.reports.reading import report
from tests.support import play
from tests.text.pseudo import english_in, is_translated


def refused(action, *arguments, **options):
    with pytest.raises(Refusal) as raised:
        action(*arguments, **options)
    return raised.value.message


def test_refusals_and_titles_hold_no_english(foreign, table, tmp_path):
    people = [Person("a", "Ann", role) for role in Role]
    said = [
        refused(check_permission, person, permission)
        for person in people
        for permission in Permission
        if not may(person, permission)
    ]
    for lines in ("", "401,As", "4,As\n1E+5,Ks\n4 1,Qs\n402,Js\n402,Ts", "401,As\n402,"):
        (tmp_path / "map.csv").write_text(lines, encoding="utf-8")
        said.append(refused(read_code_map, tmp_path / "map.csv"))
    said += [refused(optional, "Ann " * 30), refused(table.shifts.open)]
    today = table.station.today()
    for kind in ReportKind:
        request = ReportRequest(kind, first_day=today.replace(day=1), last_day=today)
        said += [request.title, replace(request, number=1, players_copy=True).title]
    assert english_in(" ".join(said), "Ann") == []


def test_a_report_has_its_own_language_and_a_refusal_the_askers(table, folder):
    play(table)
    assert is_translated(report(folder, "round", number=1, language="ru").text)
    assert current_language() == "en"
    assert not is_translated(refused(report, folder, "round", number=9, language="ru"))
    with speaking("ru"):
        assert not is_translated(report(folder, "round", number=1, language="en").text)
        assert is_translated(refused(report, folder, "round", number=9, language="en"))
    assert len([path for path in folder.parent.iterdir() if "pdf" in path.name]) == 2


def test_a_printing_is_logged_alike_in_any_language(table, tmp_path, russian):
    (path := tmp_path / "a.pdf").touch()
    request = ReportRequest(ReportKind.DISPUTE, number=3, players_copy=True, language="ru")
    log_printing(table.station, request, path)
    assert table.station.journal.last(ReportPrinted).subject == "Dispute 3, player's copy"


def test_training_is_named_in_the_trainees_language(folder, foreign):
    opening.set_up_training(folder)
    with opening.open_table_station(folder) as station:
        house, table = station.house, station.journal.name
    names = [table, house.settings.casino, *(person.name for person in house.people.values())]
    assert all(map(is_translated, names))
    with speaking("en"):
        assert opening.is_made_up_name(table) and not opening.is_made_up_name("Table 1")
