from PySide6.QtWidgets import QDialog


def shown(qtbot, widget):
    qtbot.addWidget(widget)
    widget.show()
    return widget


def opened(parent, kind=QDialog):
    """The one dialog of this kind that is open over `parent`."""
    [dialog] = [dialog for dialog in parent.findChildren(kind) if dialog.isVisible()]
    return dialog


def type_pin(fields, pin, again=None):
    fields.first.setText(pin)
    fields.again.setText(again or pin)
