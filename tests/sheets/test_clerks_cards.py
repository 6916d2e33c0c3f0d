"""Cards as clerks type them: no letter is guessed."""

import pytest

from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets.options import Unclear
from dealer_assist.sheets.results import json_lines
from tests.sheets.samples import WIN, nets, read, save
from tests.support import run


@pytest.mark.parametrize(
    ("cards", "dealer", "net"),
    [
        ("Т♠ 10♥ 9♦ 5♣ 2♠", "4♠ 4♦ 8♣ 6♦ 3♠", "-30.00"),
        ("Т♥ К♥ Д♥ В♥ 10♥", "9♠ 9♦ 8♣ 6♦ 3♠", "2010.00"),
        ("т♠ т♥ 9♦ 5♣ 2♠", "д♠ д♦ 8♣ 6♦ 3♠", "30.00"),
        ("Тs Тh 9d 5с 2s", "Кs Кd Аc 6d 3s", "-30.00"),
        ("Тч Кч Дч Вч 10ч", "9п, 9б, 8т, 6б, 3п", "2010.00"),
        ("ТтТЧ9б5т2п", "дп дб 8т 6б 3п", "30.00"),
        ("2❤️ 5❤️ 9❤️ J❤️ K❤️", "Q♠️ Q♦️ 8♣️ 6♦️ 3♠️", "110.00"),
    ],
)
def test_the_sheets_other_cards_decide_a_cyrillic_t(tmp_path, cards, dealer, net):
    assert nets(read(save(tmp_path, WIN | {"cards": cards, "dealer": dealer}))) == [net]


@pytest.mark.parametrize(
    "dealer", ["К♠ К♦ 8♣ 6♦ 3♠", "Кп Кб 8т 6б 3п", "Q♠ Q♦ 8♣ 6♦ 3♠", "K♠ K♦ 10♣ A♦ 3♠"]
)
def test_a_cyrillic_t_that_nothing_decides_is_a_question(tmp_path, dealer):
    path = save(tmp_path, WIN | {"cards": "Т♠ Т♥ 9♦ 5♣ 2♠", "dealer": dealer})
    with pytest.raises(Unclear, match=r"Row 2: .*Т♠ Т♥.* --cards latin .* --cards russian"):
        read(path)
    both = [nets(read(path, cards=way)) for way in ("latin", "russian")]
    assert both == [["-30.00"], ["30.00"]]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (WIN | {"cards": "T♥ К♥ Д♥ В♥ 9♥"}, "the Latin T"),
        (WIN | {"cards": "2Н 5Н 9Н JН KН"}, "'Н' is Cyrillic"),
        (WIN | {"cards": "2h 5h 9h Jh Κh"}, "'Κ' is Greek"),
        (WIN | {"decision": "bеt"}, "'е' is Cyrillic"),
        ({"round": 1, "box": 1, "Аnte": 10, "decision": "fold"}, "'А' is Cyrillic"),
    ],
)
def test_a_letter_that_only_looks_right_is_named(tmp_path, row, cause):
    with pytest.raises(Refusal, match=cause):
        read(save(tmp_path, row))


def test_a_lost_hand_is_settled_explained_and_recorded_once(tmp_path, folder):
    path = save(tmp_path, WIN | {"cards": "Lost", "bonus": 5})
    [line] = json_lines(read(path))
    assert '"outcome": "lose", "hand": null' in line
    assert nets(read(path)) == ["-35.00"]
    assert "not recorded" in run("settle", path).stdout
    for summary in ("Recorded 1 round", "1 round was already recorded"):
        done = run("import", path, "--training", "--data", folder)
        assert (summary in done.stdout, "Row 2" in done.stderr) == (True, False)
    run("export", "--data", folder, "-o", path)
    assert (nets(read(path)), read(path).findings.warnings) == (["-35.00"], [])


@pytest.mark.parametrize("cards", ["Т♠ T♥ 10♦ 5♣ 2♠", "T♠ T♥ 10♦ К♣ 2♠"])
def test_a_latin_t_is_unclear_beside_russian_ranks_and_a_10(tmp_path, cards):
    with pytest.raises(Refusal, match="the Latin T"):
        read(save(tmp_path, WIN | {"cards": cards}))
