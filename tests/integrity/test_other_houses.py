"""Simulated play under other houses' rules, checked by the stranger's verifier and by export."""

import json

import pytest

from dealer_assist.integrity.evidence.making import evidence_for
from dealer_assist.journal.reader import Journal
from tests.demo.test_other_houses import JACKPOT, PAID_FIRST, RICH_DECK, played
from tests.integrity import outsider
from tests.support import run

ROUNDS = 30


@pytest.mark.parametrize(
    ("rules", "as_dealt"),
    [
        ('boxes = 3\nbonus_on_loss = "lost"\nbonus_odds.two_pair = 3\n' + JACKPOT, False),
        (PAID_FIRST + "bonus_odds.two_pair = 3\n" + JACKPOT, False),
        pytest.param(PAID_FIRST + JACKPOT, True, marks=pytest.mark.slow),
    ],
    ids=["lost on a loss", "paid first", "paid first and face up"],
)
def test_three_readers_find_the_same_nets(folder, clock, tmp_path, rules, as_dealt):
    played(folder, clock, rules, RICH_DECK, ROUNDS, as_dealt)
    with Journal.read(folder / "journal.db") as journal:
        states = {number: journal.round(number).state for number in range(1, ROUNDS + 1)}
        nets = {n: {box: r.net for box, r in state.computed.items()} for n, state in states.items()}
        number, box = next((n, b.number) for n in states for b in states[n].boxes if b.meter)
        copy = outsider.verify_evidence(evidence_for(journal, number, box))[0]
    assert copy == {box: nets[number][box]}
    assert outsider.verify_journal(folder / "journal.db") == nets

    (tmp_path / "rules.toml").write_text(rules)
    run("export", "--data", folder, "-o", tmp_path / "hands.xlsx")
    settled = run("settle", tmp_path / "hands.xlsx", "--rules", tmp_path / "rules.toml", "--json")
    again = map(json.loads, settled.stdout.splitlines())
    assert {(int(b["round"]), b["box"]): int(b["net"].replace(".", "")) for b in again} == {
        (number, box): net for number in nets for box, net in nets[number].items()
    }, settled.stderr
