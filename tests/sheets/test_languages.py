"""A sheet is read in every shipped language, whichever one the program speaks."""

import csv
import shutil

import pytest
from openpyxl import load_workbook

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Paper
from dealer_assist.rule_files import house_rules
from dealer_assist.services.blank_form import write_blank_form
from dealer_assist.services.exporting import export_sheet
from dealer_assist.services.importing import import_as_training
from dealer_assist.sheets.columns import EXPORTED, READ
from dealer_assist.sheets.layout import headings
from dealer_assist.sheets.results import explained_lines, json_lines
from dealer_assist.sheets.values import words
from dealer_assist.sheets.vocabulary import heading_spellings, word_spellings
from dealer_assist.statements.blank_form import form_columns
from dealer_assist.text import language
from dealer_assist.text.language import languages
from tests.sheets.samples import FLUSH, FOLD, POWER_CUT, QUEENS, WIN, boxes, nets, read, save
from tests.text.pseudo import english_in
from tools.languages import catalogues

RUSSIAN = "Раздача;Бокс;Игрок;Анте;Бонус;Обмен;Решение;Карты;Дилер"


def forget_the_languages():
    for known in (words.known_words, words.with_words, headings.translated_headings):
        known.cache_clear()
    for known in (headings.meaning_of, words.read_decision, words.read_yes):
        known.cache_clear()


@pytest.fixture
def read_foreign(foreign):
    forget_the_languages()
    yield foreign
    forget_the_languages()


@pytest.fixture
def add_language(tmp_path, monkeypatch):
    """One file, which translates the headings and words that are given."""
    folder = shutil.copytree(catalogues.FOLDER, tmp_path / "catalogues")
    monkeypatch.setattr(language, "CATALOGUES", folder)

    def add(code, headings, words):
        catalogue = catalogues.new_catalogue(code)
        for context, messages in (("sheet headings", headings), ("sheet words", words)):
            for english, spellings in messages.items():
                catalogue.add(english, spellings, context=context)
        catalogues.write_catalogue(catalogue, folder / f"{code}.po")
        forget_the_languages()

    yield add
    forget_the_languages()


def misread_spellings():
    """One that has two meanings can be read as only one of them."""
    for code in languages():
        for word, spellings in word_spellings(code).items():
            yield from (text for text in spellings if words.word_in(text) is not word)
        for column, spellings in heading_spellings(code).items():
            for text in spellings:
                meaning = headings.meaning_of(text)
                read_as = meaning and meaning.column, headings.exported_column(text) or column
                if read_as != (column if column in READ else None, column):
                    yield text


def test_no_spelling_has_two_meanings():
    assert list(misread_spellings()) == []


def test_a_spelling_with_two_meanings_is_found_across_languages(add_language):
    add_language("bg", {"ante": "бонус | seat", "shift": "game"}, {"lost": "пас | x | call"})
    assert set(misread_spellings()) == {"бонус", "seat", "game", "пас", "x", "call"}


def test_every_column_has_a_message():
    assert set(heading_spellings("en")) == {*READ, *EXPORTED}


def test_one_file_adds_a_languages_headings_and_words(typed, add_language):
    lines = "round;box;ante;a ciegas;decision;cards;dealer", f"1;1;10;VERDADERO;;{FLUSH};{QUEENS}"
    with pytest.raises(Refusal, match="Row 2: Blind: 'VERDADERO' is not yes or no"):
        typed(lines[0].replace("a ciegas", "blind"), lines[1])
    add_language("es", {"blind": "a ciegas"}, {"yes | y | true": "sí | verdadero"})
    [only] = typed(*lines).rounds
    assert only.boxes[0].box.blind


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_a_russian_sheet_is_read_while_the_program_speaks_english(tmp_path, encoding):
    rows = f"1;1;Иванов;10;5;1;ставка;{FLUSH};{QUEENS}", "1;2;Петров;10;нет;;пас;;", "Итого:;;;20"
    (path := tmp_path / "sheet.csv").write_text("\n".join((RUSSIAN, *rows)), encoding=encoding)
    assert nets(read(path)) == ["95.00", "-10.00"]
    assert read(path).findings.warnings[-1] == "Row 4: Left out, as a total or a remark."


@pytest.mark.parametrize(
    ("russian", "english"),
    [
        ({"decision": "Обмен 2, бет"}, {"decision": "buy 2, bet"}),
        ({"decision": "купил 1 карту и ПАС"}, {"decision": "buy 1, fold"}),
        ({"decision": "втемную"}, {"decision": "blind"}),
        ({"decision": "Аннулирован"}, {"decision": "void"}),
        ({"Втёмную": "ИСТИНА"}, {"blind": "yes"}),
        ({"в темную": "ЛОЖЬ", "Бонус (руб.)": "нет"}, {}),
        ({"Обмен (кол-во карт)": "2 карты", "box": "Бокс 3"}, {"exchange": 2, "box": 3}),
        ({"Ставка на бонус, в руб": 5, "Итог по факту": 9}, {"bonus": 5, "paid": 9}),
        ({"cards": "проигрыш"}, {"cards": "lost"}),
        ({"decision": "пас", "cards": "не показаны"}, {"decision": "fold", "cards": ""}),
    ],
)
def test_russian_means_what_the_english_does(tmp_path, russian, english):
    assert boxes(save(tmp_path, WIN | russian)) == boxes(save(tmp_path, WIN | english))


@pytest.mark.parametrize(
    "heading",
    [
        *("Ставка", "Бет", "Выплата", "Выигрыш", "Выплачено", "Итог", "Комбинация", "Бонус +/-"),
        *("Бонус (выигрыш)", "Бонус (сумма выплаты)", "Обмен (плата)", "Обмен, руб", "Итог бонуса"),
        *("Bonus (выигрыш)", "Bonus (итог)", "Exchange (плата)"),
    ],
)
def test_a_doubtful_heading_is_named_and_not_read(tmp_path, heading):
    path = save(tmp_path, WIN | {heading: 2})
    assert read(path).findings.warnings[0].startswith(f"The column {heading!r} is ignored.")
    assert (nets(read(path)), boxes(path)[0].paid) == (["110.00"], None)


def test_the_english_heading_wins_over_a_translated_one(tmp_path):
    sheet = read(save(tmp_path, WIN | {"Анте": 20}))
    assert (nets(sheet), sheet.findings.warnings) == (["110.00"], ["The column 'Анте' is ignored."])


def test_the_dealers_name_is_told_from_the_dealers_cards(typed):
    sheet = typed(f"{RUSSIAN};Карты дилера", f"1;1;;10;;;бет;{FLUSH};Петрова;{QUEENS}")
    assert nets(sheet) == ["110.00"]
    assert sheet.findings.warnings == ["The column 'Дилер' is ignored."]


@pytest.mark.parametrize(
    ("header", "row", "cause"),
    [
        (RUSSIAN, "1;1;;10;;;нет игры;;", r"Решение: 'нет игры' is not bet, fold or void\.$"),
        (RUSSIAN, "1;1;;10;;;нет;;", "Решение: 'нет' is not bet"),
        (RUSSIAN, "1;1;;;;;нет игры;;", "Row 2: Анте is missing"),
        (RUSSIAN, f"1;1;;10;;;бет;{FLUSH};нет игры", "Row 2: Дилер: 'нет' is not a card"),
        (RUSSIAN, "1;1;;10;;;пас;;Петрова", r"Дилер: 'Петрова' is not a card.*Q♦\.$"),
        (RUSSIAN, "1;1;;10;;;пaс;;", "'a' is Latin, not Cyrillic"),
        (RUSSIAN.replace("Анте", "Ставка"), "", "no 'ante' column. The column 'Ставка' is"),
        (RUSSIAN.replace("Анте", "Aнте"), "", "'Aнте' is ignored. The letter 'A' is Latin"),
    ],
)
def test_a_refusal_names_the_column_as_the_sheet_does(typed, header, row, cause):
    with pytest.raises(Refusal, match=cause):
        typed(header, row)


@pytest.mark.parametrize(
    "text", ["14 марта 2026 г. 21:05", "14.мар.26 21:05", "14.03.2026г 21:05 ч."]
)
def test_a_russian_date(tmp_path, text):
    [only] = read(save(tmp_path, FOLD | {"Время": text})).rounds
    assert str(only.when) == "2026-03-14 21:05:00"


def test_russian_labels_ditto_marks_and_empty_boxes(typed):
    rows = "Раздача 7;1;;10;;;пас", "7;2;;то же;;;пас", ";3;;пусто"
    [only] = (sheet := typed(RUSSIAN, *rows)).rounds
    assert [item.box.ante for item in only.boxes] == [1000, 1000]
    assert sheet.findings.warnings == ["Row 4: Left out: nobody played the box."]


def test_the_form_is_in_the_current_language_and_reads_back(tmp_path, folder, read_foreign):
    write_blank_form(folder, path := tmp_path / "form.xlsx", house_rules(), Paper.A4)
    page = (book := load_workbook(path)).active
    checks = page.data_validations.dataValidation
    shown = [page.title, *(f"{c.promptTitle} {c.prompt} {c.formula1 or ''}" for c in checks)]
    assert (len(checks), english_in(" ".join(shown))) == (page.max_column, [])
    for row in zip(*(column.example for column in form_columns(house_rules())), strict=True):
        page.append(row)
    book.save(path)
    language.use_language("en")
    sheet = read(path)
    assert [item.box.decision for item in boxes(path)] == ["bet", "fold"]
    assert sheet.findings.warnings == []


def test_an_export_in_a_language_reads_back_the_same(tmp_path, folder, read_foreign):
    import_as_training(folder, POWER_CUT)
    export_sheet(folder, english := tmp_path / "english.csv", language="en")
    assert english.read_text(encoding="utf-8-sig").startswith("round,box,player,ante,")
    for path in (tmp_path / "sheet.xlsx", tmp_path / "sheet.csv"):
        export_sheet(folder, path)
        sheet = read(path)
        assert list(json_lines(sheet)) == list(json_lines(read(english)))
        assert (sheet.training, sheet.findings.warnings) == (True, [])
    text = path.read_text(encoding="utf-8-sig")
    rows = list(csv.reader(text.splitlines()))
    data = " ".join(
        r[EXPORTED.index(c)]
        for r in rows[1:]
        for c in ("player", "rule_set", "table", "entered_by")
    )
    assert english_in(text, data) == []
    assert [row[EXPORTED.index("net")] for row in rows[1:]] == nets(sheet)


def test_explanations_and_refusals_are_translated(tmp_path, foreign):
    sheet = read(save(tmp_path, WIN | {"paid": 5, "note": 1}, FOLD | {"box": 2, "ante": 9000}))
    with pytest.raises(Refusal) as refused:
        read(
            save(tmp_path, WIN | {"ante": "?", "blind": "?"}, FOLD | {"decision": "", "time": "?"})
        )
    told = [*explained_lines(sheet), *sheet.findings.warnings, refused.value.message]
    assert english_in(" ".join(told), "Ante Blind Decision Time note") == []
