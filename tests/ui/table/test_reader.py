import pytest

from dealer_assist.game.cards import DECK
from dealer_assist.services.card_codes import save_code_map
from tests.support import login
from tests.ui.table.dealers import CYRILLIC, HANDS, HIDDEN, UP_CARD, Touch

# Full of characters that mean something as keys.
CODES = {card: f"1F{place:03}X" for place, card in enumerate(DECK)}


class Scanner(Touch):
    """Cards by reader, and the rest by touch."""

    suffix = "Enter"
    layout = staticmethod(str)

    def card(self, card):
        self.scan(CODES[card])

    def scan(self, code):
        for place, character in enumerate(code):
            self.pause = 0.004 if place else 0.2
            self.key(self.layout(character))
        if self.suffix:
            self.key(self.suffix)
        else:
            self.window.reader.release()
        del self.pause


@pytest.fixture
def scanner(live, seat):
    save_code_map(live.station, {code: card for card, code in CODES.items()}, login("Mara"))
    return seat(live, Scanner)


@pytest.mark.parametrize("suffix", ["Enter", "Tab", None])
def test_a_round_by_reader_waits_to_be_paid(scanner, suffix):
    scanner.suffix = suffix
    scanner.to_payment(HANDS[:2])
    assert [" ".join(box.cards) for box in scanner.state.boxes] == list(HANDS[:2])
    assert not scanner.state.closed and not scanner.state.disputed


def test_the_reader_works_under_a_cyrillic_layout(scanner):
    scanner.layout = lambda character: CYRILLIC.get(character.lower(), character)
    scanner.deal()
    assert scanner.state.up_card == UP_CARD


def test_a_double_read_counts_once_even_across_hands(scanner):
    scanner.deal(2)
    scanner.press("The rest bet")
    for card in f"{HIDDEN} {HANDS[0]} {HANDS[1]}".split():
        scanner.cards(f"{card} {card}")
        assert "already" not in scanner.remark and "No cards" not in scanner.remark
    assert [" ".join(box.cards) for box in scanner.state.boxes] == list(HANDS[:2])
    assert not scanner.state.closed


def test_two_codes_run_together_are_two_cards(scanner):
    scanner.deal()
    scanner.press("The rest bet")
    scanner.scan("".join(CODES[card] for card in HIDDEN.split()))
    assert scanner.state.dealer == (*HIDDEN.split(), UP_CARD)


@pytest.mark.parametrize("code", [CODES["As"], "1F999X", "F0"])
def test_no_code_leaks_through_as_keys(scanner, code):
    scanner.scan(code)
    assert scanner.prompt == "Enter the stakes"
    scanner.deal(2)
    before = scanner.table.log
    scanner.scan(code)
    assert scanner.table.log == before
    assert ("No cards are wanted" if code in CODES.values() else "not in the") in scanner.remark


def test_a_read_at_the_results_never_pays_even_with_a_late_enter(scanner):
    scanner.to_payment()
    scanner.suffix = None
    scanner.scan(CODES["As"])
    scanner.pause = 0.4
    scanner.key("Enter")
    assert not scanner.state.closed


def test_a_read_does_not_reach_the_pin_pad(scanner):
    scanner.press("Menu", "Dealer and shift", "Change dealer")
    scanner.scan(CODES["As"])
    shown = scanner.text_on(scanner.console.right)
    assert "| PIN |" in shown and "●" not in shown and not scanner.window.showing.error


def test_the_dealers_own_keys_still_work(qtbot, scanner):
    scanner.stake(1, "10")
    scanner.key("Enter")
    scanner.key("1")
    scanner.key("s")
    qtbot.waitUntil(lambda: scanner.state.up_card == "As")


def test_a_decks_barcode_can_be_its_id(scanner):
    scanner.press("Menu", "Dealer and shift", "Change deck")
    scanner.scan("40063813")
    scanner.press("Not checked")
    assert scanner.table.shifts.deck.deck == "40063813"


def test_a_manager_loads_the_map_and_a_bad_one_is_explained(live, seat, tmp_path, monkeypatch):
    scanner, path = seat(live, Scanner), tmp_path / "codes.csv"
    monkeypatch.setattr(scanner.window.other_windows, "choose_code_map", lambda: path)
    lines = [f"{code},{card}\n" for card, code in CODES.items()]
    path.write_text("".join(lines[1:]), encoding="utf-8")
    scanner.press("Menu", "Settings", "Card reader", "Load a code map")
    assert scanner.text_on(scanner.console.left).endswith("| There is no code for 2♠.")
    scanner.press("OK")
    path.write_text("".join(lines), encoding="utf-8")
    scanner.press("Menu", "Settings", "Card reader", "Load a code map")
    scanner.sign("Mara")
    scanner.deal()
    assert scanner.state.up_card == UP_CARD


def test_rolled_keys_that_begin_like_a_code_are_still_the_dealers(live, seat):
    codes = {f"04{place:03}": card for place, card in enumerate(DECK)}
    save_code_map(live.station, codes, login("Mara"))
    dealer = seat(live, Touch)
    dealer.deal()
    dealer.press("The rest bet")
    for dealer.pause, key in ((0.6, "0"), (0.03, "4"), (0.15, "9"), (0.15, "2")):
        dealer.key(key)
    dealer.window.reader.release()
    assert dealer.window.showing.felt.marks.cards == ("Tc", "9h")
