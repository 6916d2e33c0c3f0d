"""What people read: languages, plurals, amounts and dates.

Give `_` a whole sentence, at the moment it is shown, and fill it in afterwards:
`_("Box {box} folded.").format(box=4)`. No logic may read the result.
"""

from dealer_assist.text.language import N_, _, ngettext, pgettext

__all__ = ["N_", "_", "ngettext", "pgettext"]
