"""Which desk rules, on a floor that shares a folder or a stick.

Desks that hold the same journals come to the same answer. Those that nobody has accepted have a
say too: a forged one can then stop rulings until a manager steps in, but never doubles them.
"""

from collections.abc import Sequence
from contextlib import ExitStack, suppress

from dealer_assist.data_folder import apart_journals
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.floor import KeyPinned, RulingDeskChosen
from dealer_assist.journal.lineage import forebears
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.records import Records


def ruling_desk(records: Records) -> RulingDeskChosen:
    """With term 0 if no manager has chosen one, and with no desk if none is known."""
    with ExitStack() as stack:
        journals = list(records.journals)
        for path in apart_journals(records.folder):
            with suppress(Refusal):
                apart = Journal.read(path, salvage=True, only_reader=records.only_reader)
                journals.append(stack.enter_context(apart))
        desks = [journal for journal in journals if journal.is_desk]
        choices = [choice for desk in desks if (choice := desk.last(RulingDeskChosen))]
        chosen = max(choices, key=lambda choice: (choice.term, choice.desk), default=None)
        chosen = chosen or RulingDeskChosen(_natural_desk(journals), 0)
        heirs = [desk for desk in desks if desk.id not in chosen.passed_over]
        return RulingDeskChosen(_last_heir(chosen.desk, heirs), chosen.term)


def _natural_desk(journals: Sequence[Journal]) -> str:
    """The one that most tables follow, or else one that has accepted a table, or the oldest."""
    desks = {journal.id: journal for journal in journals if journal.is_desk}
    tables = [journal for journal in journals if journal.is_table]
    pins = [pin for table in tables if (pin := table.last(KeyPinned))]
    followed = [forebears(pin.journal, journals)[-1] for pin in pins]

    def precedence(first: str) -> tuple[int, bool, int, str]:
        line = [desk for desk in desks.values() if first in forebears(desk.id, journals)]
        has_tables = any(desk.last(KeyPinned) for desk in line)
        return -followed.count(first), not has_tables, min(map(_began, line), default=0), first

    firsts = {*followed, *(forebears(desk, journals)[-1] for desk in desks)}
    return min(firsts, key=precedence, default="")


def _last_heir(desk_id: str, desks: Sequence[Journal]) -> str:
    """A restored desk takes the place of the one that it was restored from."""
    heirs = [desk for desk in desks if desk_id in forebears(desk.id, desks)]
    replaced = {desk.identity.continues.journal for desk in heirs if desk.identity.continues}
    living = ((_began(desk), desk.id) for desk in heirs if desk.id not in replaced)
    return max(living, default=(0, desk_id))[1]


def _began(journal: Journal) -> int:
    return int(journal.value("SELECT at_ms + 0 FROM entries WHERE seq = 1") or 0)
