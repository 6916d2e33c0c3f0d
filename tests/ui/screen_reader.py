"""Walking a window as a screen reader does."""

from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QComboBox

Role = QAccessible.Role
# Qt names, or speaks for, the parts inside these.
WHOLE_CONTROLS = {
    *(Role.Button, Role.ButtonMenu, Role.CheckBox, Role.RadioButton, Role.EditableText),
    *(Role.ComboBox, Role.SpinBox, Role.List, Role.Table, Role.Tree, Role.ProgressBar),
    *(Role.PageTabList, Role.Slider),
}


def unnamed(widget):
    """Hidden controls count too, since another record or role would show them."""
    return list(unnamed_below(QAccessible.queryAccessibleInterface(widget)))


def unnamed_below(node):
    control, name = node.object(), node.text(QAccessible.Text.Name)
    # On Linux, Qt gives a drop-down's value as its name.
    name = control.accessibleName() if isinstance(control, QComboBox) else name
    is_control = node.role() in WHOLE_CONTROLS or node.state().focusable
    if is_control and not any(letter.isalnum() for letter in name):
        yield f"{type(control).__name__} {name!r} in {type(control.parent()).__name__}"
    if node.role() not in WHOLE_CONTROLS:
        for place in range(node.childCount()):
            yield from unnamed_below(node.child(place))
