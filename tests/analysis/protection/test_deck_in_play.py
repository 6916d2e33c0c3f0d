from dealer_assist.queries.records import Records
from dealer_assist.statements.attention import Concern
from dealer_assist.statements.overview import overview_of
from tests.analysis.protection.faulty_table import deal_faulty_rounds
from tests.support import play, second


def warnings(folder, clock):
    with Records(folder) as records:
        attention = overview_of(records, clock()).attention
    return [item.text for item in attention if item.concern is Concern.DECK]


def test_the_overview_warns_of_a_short_deck_until_it_is_changed(table, folder, clock):
    deal_faulty_rounds(table, 100)
    [warning] = warnings(folder, clock)
    assert "deck D-1" in warning
    assert "A♠" in warning
    table.shifts.change_deck("D-2", second(table))
    play(table)
    assert warnings(folder, clock) == []
