"""Freeze a demo and a small floor in the current format, with the amounts they must always give.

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
from dealer_assist.journal.events.closing import DayClosed
from dealer_assist.journal.events.shifts import ChipCount
from dealer_assist.journal.schema import current_format
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.queries.shifts import shifts_of
from dealer_assist.services.approval import Approval
from dealer_assist.services.counts import correct_count
from dealer_assist.services.opening import open_table_station
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials
from dealer_assist.services.table import Table
from tests.frozen.small_floor import make_floor
from tests.sheets.samples import POWER_CUT
from tests.support import counted, deal, run, second

HERE = Path(__file__).parent
ROUNDS = 50
DATA_FOLDER = ("**/*.db", "attachments/*")
"""All of one but its keys."""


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


def floor_amounts(folder):
    """Each box's outcome, wagers and payment, each shift's chips, and what the desk decided."""
    with Records(folder) as records:
        found, cases = {}, Cases(records.journals)
        for table in records.tables:
            for number in range(table.identity.first_round, table.last_round() + 1):
                state = table.round(number).state
                found[f"round {number}"] = {
                    str(n): [
                        r.outcome.value,
                        r.ante,
                        r.bet,
                        r.bonus,
                        r.fee,
                        r.jackpot,
                        state.paid(n),
                    ]
                    for n, r in sorted(state.computed.items())
                }
            for shift in shifts_of(table):
                found[f"shift {shift.number}"] = [dict(shift.counts), shift.win]
        for number, dispute in cases.disputes.items():
            rulings = [[r.event.ruled, r.event.adjustment] for r in dispute.rulings]
            found[f"dispute {number}"] = [dispute.hand.round, dispute.hand.box, rulings]
        for closed in (day for desk in records.journals for day in desk.events(DayClosed)):
            found[f"day {closed.day}"] = sorted(
                [sum(dealer.paid for dealer in t.dealers), t.to_players, t.from_players]
                for t in closed.tables
            )
    return dict(sorted(found.items()))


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


def freeze_demo(archive, folder):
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
    write_amounts(archive, found)


def freeze_floor(archive, root):
    root.mkdir()
    make_floor(root)
    wanted = ("dispute.pdf", "share/**/*", "backups/**/*")
    wanted += tuple(f"{at}/{part}" for at in ("table", "desk") for part in DATA_FOLDER)
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for path in sorted(path for pattern in wanted for path in root.glob(pattern)):
            if path.is_file():
                zipped.write(path, path.relative_to(root).as_posix())
        zipped.writestr("checkpoint.txt", run("checkpoint", "--data", root / "table").stdout)
    write_amounts(archive, floor_amounts(root / "desk"))


def write_amounts(archive, found):
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in found.items()]
    archive.with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main():
    demo, floor = (HERE / f"format-{current_format()}{part}.zip" for part in ("", "-floor"))
    for archive in (demo, floor):
        if archive.exists():
            sys.exit(f"{archive} is frozen. Delete it only if its format was never released.")
    with tempfile.TemporaryDirectory() as scratch:
        freeze_floor(floor, Path(scratch) / "floor")
        freeze_demo(demo, Path(scratch) / "data")
    print(f"Froze {demo} and {floor}.")


if __name__ == "__main__":
    main()
