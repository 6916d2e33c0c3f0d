"""Freeze a small data folder in the current format, with the amounts that it must always give.

Run this once when a format is released: `python -m tests.frozen.freeze`. Never run it to make a
failing test pass. A released format's files stay as they are, so it refuses to replace them.
"""

import json
import sys
import tempfile
import zipfile
from pathlib import Path

from dealer_assist.audit.cases import Cases
from dealer_assist.audit.evidence import evidence_for
from dealer_assist.audit.records import Records
from dealer_assist.journal.house_events import FORMAT_VERSION
from tests.support import run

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


def freeze(archive, expected, folder):
    assert run("demo", "--rounds", ROUNDS, "--data", folder).exit_code == 0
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
    archive = HERE / f"format-{FORMAT_VERSION}.zip"
    if archive.exists():
        sys.exit(f"{archive} is frozen. Delete it only if its format was never released.")
    with tempfile.TemporaryDirectory() as scratch:
        freeze(archive, archive.with_suffix(".json"), Path(scratch) / "data")
    print(f"Froze {archive}.")


if __name__ == "__main__":
    main()
