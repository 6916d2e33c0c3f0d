"""A new PIN, typed twice."""

from dealer_assist.game.refusal import Refusal
from dealer_assist.services.pins import LONGEST_PIN
from dealer_assist.ui.widgets.inputs import Form, PinField


class NewPin:
    def __init__(self, form: Form, name: str = "New PIN") -> None:
        self.first = form.add(name, PinField())
        self.again = form.add(f"{name} again", PinField())
        self.first.setPlaceholderText(f"4 to {LONGEST_PIN} digits")

    def value(self) -> str:
        if self.first.text() != self.again.text():
            raise Refusal("pins_differ", "The two PINs differ. Type them again.")
        return self.first.text()
