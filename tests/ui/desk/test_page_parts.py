from dealer_assist.rule_files import house_rules
from dealer_assist.ui.desk.page_parts import ThreeAmounts


def test_an_amount_in_the_millions_is_set_in_plain_type_so_that_it_fits(qtbot):
    amounts = ThreeAmounts()
    qtbot.addWidget(amounts)
    amounts.show_amounts(house_rules().currency, 3_458_248_01, 110_00, None)
    assert [f.value.property("role") or "" for f in amounts.figures] == ["", "heading", "heading"]
