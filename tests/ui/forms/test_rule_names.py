from PySide6.QtWidgets import QWidget

from dealer_assist.rule_files import house_rules
from dealer_assist.text.language import speaking
from dealer_assist.ui.forms.rule_fields import RuleFields


def test_a_ready_set_reads_in_russian_and_is_stored_in_english(qapp, russian):
    parent = QWidget()
    fields = RuleFields(parent, house_rules())
    name = fields.edits["name"]
    assert (name.text(), fields.rules()) == ("Базовые правила", house_rules())
    fields.ready.choose("No exchange")
    assert fields.ready.currentText() == name.text() == "Без обмена"
    assert fields.rules().name == "No exchange"
    name.setText("Малый зал")
    assert fields.rules().name == "Малый зал"


def test_a_page_left_half_typed_in_russian_is_saved_in_english_under_the_same_name(qapp):
    parent = QWidget()
    with speaking("ru"):
        fields = RuleFields(parent, house_rules())
    assert fields.rules() == house_rules()
