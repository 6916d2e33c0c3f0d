import pytest

from dealer_assist.game.cards import DECK
from dealer_assist.services.card_codes import save_code_map
from tests.support import login
from tests.ui.table.dealers import CYRILLIC, HANDS, HIDDEN, MODIFIER, UP_CARD, Touch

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
    for card in f"{HIDDEN} {HANDS[1]} {HANDS[0]}".split():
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


US_ROWS = "1234567890-", "qwertyuiop", "asdfghjkl;", "zxcvbnm"
X11_PLACES = {
    character: first + place
    for first, row in zip((10, 24, 38, 52), US_ROWS, strict=True)
    for place, character in enumerate(row)
}
LAYOUTS = {
    "French": ("&é\"'(-è_çà)", "azertyuiop", "qsdfghjklm", "wxcvbn,"),
    "Czech": ("+ěščřžýáíé=", "qwertzuiop", "asdfghjklů", "yxcvbnm"),
    "Lithuanian": ("ąčęėįšųū90-", *US_ROWS[1:]),
    "German": ("1234567890ß", "qwertzuiop", "asdfghjklö", "yxcvbnm"),
}
NUMBERED = {f"04{place:03}": card for place, card in enumerate(DECK, start=1)}


def press_places(dealer, layout, places, gap=0.004):
    typed = dict(zip("".join(US_ROWS), "".join(LAYOUTS[layout]), strict=True))
    for number, place in enumerate(places):
        dealer.pause = gap if number else 0.6
        dealer.send_key(ord(typed[place]), typed[place], scan=X11_PLACES[place])


def at_the_up_card(live, seat, codes):
    save_code_map(live.station, codes, login("Mara"))
    dealer = seat(live, Touch)
    dealer.stake(1, "10")
    dealer.press("Deal")
    return dealer


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("code", "card"), [("04002", "3s"), ("amz-1678", "Kd")])
def test_a_code_counts_by_the_places_of_its_keys(live, seat, layout, code, card):
    dealer = at_the_up_card(live, seat, NUMBERED | {"AMZ-1678": "Kd"})
    press_places(dealer, layout, code)
    dealer.key("Enter")
    assert dealer.state.up_card == card


def test_a_reader_set_to_the_french_layout_counts_as_typed(live, seat):
    dealer = at_the_up_card(live, seat, NUMBERED)
    dealer.pause = 0.004
    for digit in "04002":
        dealer.send_key(ord(digit), digit, MODIFIER.ShiftModifier, scan=X11_PLACES[digit])
    dealer.key("Enter")
    assert dealer.state.up_card == "3s"


def test_a_french_dealers_ace_is_not_the_queen_in_its_place(live, seat):
    dealer = at_the_up_card(live, seat, NUMBERED)
    press_places(dealer, "French", "qs", gap=0.03)
    dealer.window.reader.release()
    assert dealer.state.up_card == "As"


@pytest.mark.parametrize(
    ("code", "said"), [("cas", "sent CQS or CAS. Switch the keyboard"), ("04999", "sent 04999,")]
)
def test_a_code_with_two_meanings_or_none_enters_no_card(live, seat, code, said):
    dealer = at_the_up_card(live, seat, {f"C{card.upper()}": card for card in DECK})
    press_places(dealer, "French", code)
    dealer.key("Enter")
    assert dealer.state.up_card is None and said in dealer.remark


def test_a_decks_barcode_is_digits_under_any_layout(scanner):
    scanner.press("Menu", "Dealer and shift", "Change deck")
    press_places(scanner, "Czech", "40063813")
    scanner.key("Enter")
    scanner.pause = 0.6
    scanner.press("Not checked")
    assert scanner.table.shifts.deck.deck == "40063813"


def test_a_pads_000_key_is_no_code(scanner):
    pressed = []
    scanner.window.reader.pressed.connect(lambda key: pressed.append(key.name))
    scanner.suffix = None
    scanner.scan("000")
    assert pressed == ["0", "0", "0"]
