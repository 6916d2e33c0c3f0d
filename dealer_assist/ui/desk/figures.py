"""Numbers that stand out on a page."""

from PySide6.QtWidgets import QFrame, QWidget

from dealer_assist.game.money import Currency
from dealer_assist.ui.widgets.labels import ElidedLabel, Label
from dealer_assist.ui.widgets.layout import lay_out
from dealer_assist.ui.widgets.theme import set_role


class FigureCard(QFrame):
    """A number, with its name above it and a remark below."""

    def __init__(self, name: str, *, small: bool = False) -> None:
        super().__init__()
        set_role(self, "well" if small else "panel")
        self.value = ElidedLabel(role="heading" if small else "figure")
        self.remark = ElidedLabel(role="hint")
        caption = Label(name, "hint" if small else "muted")
        lay_out(
            self, caption, self.value, self.remark, margins=(10, 6) if small else (16, 10), gap=1
        )
        self.remark.setVisible(not small)

    def show_figure(self, value: str, remark: str = "") -> None:
        self.value.say(value)
        self.remark.say(remark)


class ThreeAmounts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figures = [FigureCard(name, small=True) for name in ("Computed", "Paid", "Ruled")]
        lay_out(self, *((figure, 1) for figure in self.figures), gap=6, across=True)

    def show_amounts(self, currency: Currency, *amounts: int | None, sound: bool = True) -> None:
        """Amounts from a record that is not `sound` are struck through."""
        for figure, amount in zip(self.figures, amounts, strict=True):
            figure.show_figure("—" if amount is None else currency.column(amount, signed=True))
            font = figure.value.font()
            font.setStrikeOut(not sound and amount is not None)
            figure.value.setFont(font)
