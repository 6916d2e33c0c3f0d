"""What a player is handed: the answer, the casino's letterhead, and the ruling as evidence."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest
from PIL import Image

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.services import disputes
from dealer_assist.services.configure import save_settings
from dealer_assist.services.letterhead import LARGEST_LOGO_BYTES, read_logo
from dealer_assist.statements.privacy import without_names
from tests.desk_support import desk_beside
from tests.integrity import outsider
from tests.reports.reading import report
from tests.support import run

HANDS = ("2h 5h 9h Jh Kh", "Ac Ad 4c 7d Tc")
PRIVATE = {"contact": "ann@example.com", "witnesses": "Witness Wim", "video": "camera 12"}


@pytest.fixture
def desk(table):
    """Ann's flush is worth 110, and she was paid 90."""
    with desk_beside(table) as desk:
        desk.pay_wrongly(9000, hands=HANDS, players=("Ann Lee", "Jean-Luc Moreau"))
        desk.dispute(player="Ann Lee", claim="Mr Moreau saw my flush", **PRIVATE)
        disputes.add_note(desk.station, desk.records, 1, "Watch her")
        yield desk


def rule(desk, ruling, reason="The dealer miscounted", amount=None, number=1):
    disputes.rule(desk.station, desk.records, number, ruling, reason, amount)


def copy(folder, number=1):
    return report(folder, "dispute", number=number, players_copy=True)


def evidence(pdf):
    return pdf.reader.attachments["evidence.json"][0]


def rulings(pdf):
    answer = json.loads(run("verify", pdf.path, "--json").stdout)
    assert answer["ok"]
    told = [(r["box"], r["ruling"], int(float(r["adjustment"]) * 100)) for r in answer["rulings"]]
    assert outsider.verify_rulings(evidence(pdf)) == told
    return told


def test_the_copy_leads_with_the_answer(desk, folder):
    def lead():
        return copy(folder).section("Example Casino Dispute 1, player’s copy ", " Claim")

    assert lead().startswith("No ruling has been made yet")
    rule(desk, Ruling.UPHOLD)
    assert lead().startswith(
        "We owe you 20 EUR The result by the rules is confirmed. In all you win 110 EUR on this "
        "hand. Before this ruling you had received 90 EUR. The manager's reason: The dealer "
        "miscounted The player holds a king-high flush"
    )
    rule(desk, Ruling.UPHOLD, "On appeal")
    assert lead().startswith("The result stands") and "On appeal" in lead()
    rule(desk, Ruling.VOID, number=desk.dispute(player="Zed Backer"), reason="Zed's reason")
    assert lead().startswith("You owe us 110 EUR") and "in dispute 2" in lead()
    assert "Zed" not in copy(folder).everything()


def test_the_copy_is_in_the_players_words_and_keeps_the_houses_secrets(desk, folder):
    rule(desk, Ruling.UPHOLD)
    pdf = copy(folder)
    assert "(House rule)" in pdf and "[another player] saw my flush" in pdf
    assert pdf.text.count("verified") == 1 and "re-hashed" not in pdf
    unwanted = ["assum", "omputed result", "Moreau", "Watch her", *PRIVATE.values()]
    assert [text for text in unwanted if text in pdf.everything()] == []


def test_a_ruling_is_in_the_evidence_and_cannot_be_changed_or_moved(desk, folder, tmp_path):
    assert rulings(copy(folder)) == []
    rule(desk, Ruling.UPHOLD)
    rule(desk, Ruling.GOODWILL, "MOREAU confirms it", 500)
    rule(desk, Ruling.VOID, number=desk.dispute(box=2, player="Jean-Luc Moreau"))
    whole, pdf = report(folder, "dispute", number=1), copy(folder)
    assert rulings(whole) == [(1, "uphold", 2000), (1, "goodwill", 500)]
    assert rulings(pdf) == [(1, "uphold", 2000)] and "MOREAU" not in pdf.everything()
    assert "Withheld: 1 entry of the desk's" in run("verify", pdf.path).stdout

    moved = json.loads(evidence(pdf)) | {"desks": json.loads(evidence(copy(folder, 2)))["desks"]}
    changed = evidence(pdf).replace(b'adjustment\\":2000', b'adjustment\\":9000')
    for content, words in ((json.dumps(moved).encode(), "another hand"), (changed, "seal")):
        (tmp_path / "evidence.json").write_bytes(content)
        result = run("verify", tmp_path / "evidence.json")
        assert result.exit_code == 1 and words in result.stdout


def test_the_copy_has_the_logo_the_licence_and_where_to_appeal(desk, folder, tmp_path):
    Image.frombytes("RGB", (480, 160), Random(1).randbytes(480 * 160 * 3)).save(tmp_path / "l.png")
    logo, before = read_logo(tmp_path / "l.png"), desk.station.house.settings
    settings = replace(before, licence="A-<17>", appeal="The Gaming Board", logo=logo)
    save_settings(desk.station, settings)
    pdf = copy(folder)
    assert "Licence A-<17>" in pdf and "You may appeal to: The Gaming Board" in pdf
    assert [image.image.size for image in pdf.reader.pages[0].images] == [(480, 160)]
    assert "licence from none to A-<17>" in report(folder, "exceptions")
    for too_much in ({"logo": bytes(LARGEST_LOGO_BYTES + 1)}, {"appeal": "x" * 401}):
        with pytest.raises(Refusal, match=r"too large|Shorten"):
            save_settings(desk.station, replace(settings, **too_much))


def test_a_bad_logo_is_refused_with_its_cause(tmp_path):
    path = tmp_path / "logo.png"
    Image.new("1", (6000, 5000)).save(path)
    many_pixels = path.read_bytes()
    Image.effect_noise((300, 100), 50).save(path)
    bad = {
        many_pixels: "too large",
        bytes(5_000_001): "too large",
        path.read_bytes()[:500]: "is damaged",
        b"<svg/>": "not a PNG or JPEG",
    }
    for content, words in bad.items():
        path.write_bytes(content)
        with pytest.raises(Refusal, match=words):
            read_logo(path)


@pytest.mark.parametrize(
    ("other", "typed", "printed"),
    [
        ("J. Moreau", "Mr Moreau's cards, and the MOREAUS", "Mr *'s cards, and the *"),
        ("Moreau, Jean-Luc", "Jean Luc\nMoreau and luc", "* and *"),
        ("Zoë Müller", "zoe muller, Mu\u0308ller", "*, *"),
        ("Mrs O'Neill", "Mrs O’Neill, or ONeill", "Mrs O’*, or *"),
        ("Li An", "Mr Li held an ace", "Mr * held an ace"),
        ("Paul Lee", "Ms Lee, Ann Lee and Paul Lee", "Ms Lee, Ann Lee and *"),
        ("Ann", "Ann Lee", "Ann Lee"),
        ("Пётр Иванов", "по словам Иванова и Петра, с Ивановым", "по словам * и *, с *"),
        ("Анна Белая", "у Белой, Анне", "у *, *"),
        ("Сергей Кравец", "с Сергеем, у Кравца", "с *, у *"),
        ("Мария Цой", "с Марией, у Цоя", "с *, у *"),
        ("Павел", "у Павла, с Павлом", "у *, с *"),
        ("Оля", "у Оли, с Олей", "у *, с *"),
        ("Том", "до того, как Тому сдали", "до того, как * сдали"),
        ("王伟", "王先生看见了", "*先生看见了"),
        ("M-10442 100", "10442 won 100", "* won 100"),
        ("Mark Hand", "a marked deck", "a marked deck"),
    ],
)
def test_any_part_of_another_players_name_is_withheld(other, typed, printed):
    masked = without_names(typed, [other, "Ann Lee"], ["Ann Lee"])
    assert masked == printed.replace("*", "[another player]")


def test_only_the_full_copy_ties_a_ruling_from_release_1_to_its_hand(tmp_path):
    with ZipFile(Path(__file__).parents[1] / "frozen" / "format-1.zip") as zipped:
        zipped.extractall(tmp_path)
    whole, pdf = report(tmp_path / "data", "dispute", number=1), copy(tmp_path / "data")
    assert (rulings(whole), rulings(pdf)) == ([(1, "uphold", 0)], [(None, "uphold", 0)])
    assert b"guest@example.com" in evidence(whole) and "guest@" not in pdf.everything()
    assert "Only the full copy ties it" in run("verify", pdf.path).stdout
