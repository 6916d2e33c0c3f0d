"""Freeze a small data folder in the current format, with the amounts that it must always give.

Run this once when a format is released: `python -m tests.frozen.freeze`. Never run it to make a
failing test pass. A released format's files stay as they are, so it refuses to replace them.
"""

import json
import sys
import tempfile
import zipfile
from pathlib import Path

from dealer_assist.game import commands as do
from dealer_assist.integrity.evidence.making import evidence_for
from dealer_assist.journal.events.shifts import ChipCount
from dealer_assist.journal.schema import current_format
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.services.approval import Approval
from dealer_assist.services.counts import correct_count
from dealer_assist.services.opening import open_table_station
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials
from dealer_assist.services.table import Table
from tests.sheets.samples import POWER_CUT
from tests.support import counted, deal, run, second

HERE = Path(__file__).parent
ROUNDS = 120


def amounts(folder):
    """By round, each box's outcome, Ante, Bet, bonus, fee and what was paid; then the rulings."""
    with Records(folder) as records:
        [table], cases, found = records.tables, Cases(records.journals), {}
        for number in range(1, table.last_round() + 1):
            state = table.round(number).state
            found[f"round {number}"] = {
                str(box): [r.outcome.value, r.ante, r.bet, r.bonus, r.fee, state.paid(box)]
                for box, r in sorted(state.computed.items())
            }
        for number, dispute in cases.disputes.items():
            rulings = [[r.event.ruled, r.event.adjustment] for r in dispute.rulings]
            found[f"dispute {number}"] = [dispute.hand.round, dispute.hand.box, rulings]
    return found


def add_what_the_demo_lacks(folder):
    """A withdrawn payment, swapped cards, a large win, a gap, a corrected count and a sheet."""
    with open_table_station(folder) as station:
        table = Table(station)
        station.sign_in_to_training(Permission.DEAL)
        table.shifts.open(counted(1000_00), second(table))
        approved = Approval(Credentials(table.approvers()[0].id), "Checked on camera")
        net = (
            deal(table, hands=("2h 5h 9h Jh 4d", "As Ad 2c 3c Kh"), ante=500_00)
            .state.computed[1]
            .net
        )
        for command in (
            *(do.RecordPayment(1, 0), do.RecordPayment(1, net), do.SwapCards("4d", "Kh")),
            *(do.ApproveWins(), do.Undo(), do.ApproveWins(), do.Pay()),
        ):
            table.do(command, approved)
        table.do(do.PlaceStakes((do.Stake(1, 10_00),)))
        table.note_gap(3, approved)
        deal(table, hands=["2h 5h 9h Jh 4d"])
        for command in (do.Undo(), do.Sweep(1), do.FlagDispute(1), do.WithdrawDispute(1), do.Pay()):
            table.do(command, approved)
        correct_count(station, ChipCount.OPENING_FLOAT, 10_000_00, approved)
    assert run("import", POWER_CUT, "--data", folder).exit_code == 0


def freeze(archive, expected, folder):
    assert run("demo", "--rounds", ROUNDS, "--data", folder).exit_code == 0
    add_what_the_demo_lacks(folder)
    found = amounts(folder)
    number, box, _ = found["dispute 1"]
    with Records(folder) as records:
        evidence = evidence_for(records.tables[0], number, box)
    # An archive, so that no tool rewrites line endings or opens the journals in place.
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for path in (*folder.glob("*.db"), *folder.glob("attachments/*")):
            zipped.write(path, f"data/{path.relative_to(folder).as_posix()}")
        zipped.writestr("checkpoint.txt", run("checkpoint", "--data", folder).stdout)
        zipped.writestr("evidence.json", evidence)
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in found.items()]
    expected.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main():
    archive = HERE / f"format-{current_format()}.zip"
    if archive.exists():
        sys.exit(f"{archive} is frozen. Delete it only if its format was never released.")
    with tempfile.TemporaryDirectory() as scratch:
        freeze(archive, archive.with_suffix(".json"), Path(scratch) / "data")
    print(f"Froze {archive}.")


if __name__ == "__main__":
    main()
