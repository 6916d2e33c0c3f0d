from random import Random

import pytest

from dealer_assist.demo.croupier import Croupier, Mishap
from dealer_assist.demo.crowd import Crowd
from dealer_assist.demo.dealing import deal_round
from dealer_assist.game.settlement import settle
from dealer_assist.journal.events.house import TerminalSaved
from dealer_assist.journal.index import Flag
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.services.opening import open_table_station
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials
from dealer_assist.services.table import Table
from tests.support import run, training_table


def is_between_boxes(log):
    return bool(log and log.state.computed_at_payment and not log.state.closed)


@pytest.mark.parametrize(("rounds", "as_dealt"), [(1600, False), (400, True)])
def test_the_money_agrees_with_settling_the_final_facts_afresh(folder, clock, rounds, as_dealt):
    rng = Random(rounds)
    restarts = []

    def sometimes_restart(seconds):
        before = croupier.table.log
        if rng.random() < (0.03 if is_between_boxes(before) else 0.01):
            croupier.table.station.close()
            croupier.table = Table(open_table_station(folder, clock))
            croupier.table.station.sign_in_to_training(Permission.DEAL)
            assert croupier.table.log == before
            restarts.append(before)

    croupier = Croupier(
        training_table(folder, clock), rng, Credentials("manager"), sometimes_restart
    )
    croupier.table.station.record(TerminalSaved(as_dealt))
    rules = croupier.table.station.house.rules
    crowd, expected, misread = Crowd(rng, rules), [], set()
    for number in range(1, rounds + 1):
        mishap = rng.choice([None] * 9 + list(Mishap))
        truth = croupier.play(deal_round(rng, crowd.next_stakes()), mishap)
        expected += [(number, b.number, settle(rules, b, truth.dealer).net) for b in truth.boxes]
        if mishap in (Mishap.WRONG_PAYMENT, Mishap.TYPO_PAID):
            misread.add(number)

    with croupier.table.station as station:
        query = station.journal.query
        assert list(query("SELECT round, box, computed FROM boxes ORDER BY 1, 2")) == expected
        assert {n for (n,) in query("SELECT round FROM boxes WHERE paid != computed")} <= misread
        kinds = {kind for (kind,) in query("SELECT DISTINCT type FROM entries")}
        made_good = "SELECT count(*) FROM boxes WHERE flags & ? AND paid = computed"
        assert as_dealt or station.journal.value(made_good, [Flag.CORRECTED.value]) > 10
    assert "dispute_withdrawn" in kinds
    assert as_dealt or {"box_paid", "hand_swept"} <= kinds
    assert as_dealt or sum(map(is_between_boxes, restarts)) > 20
    assert len(restarts) > 20
    assert run("verify", "--data", folder).exit_code == 0


def dealt(folder):
    with Records(folder) as records:
        return list(records.tables[0].query("SELECT * FROM boxes"))


def test_a_demo_has_mistakes_and_disputes_and_follows_its_seed(tmp_path):
    for name, seed in (("a", 3), ("b", 3), ("c", 4)):
        assert run("demo", "--rounds", 60, "--seed", seed, "--data", tmp_path / name).exit_code == 0
    assert dealt(tmp_path / "a") == dealt(tmp_path / "b") != dealt(tmp_path / "c")
    with Records(tmp_path / "a") as records:
        [table], cases = records.tables, Cases(records.journals)
        assert records.training
        assert table.last_round() == 60
        assert cases.disputes
        assert cases.open_differences()
        assert table.value("SELECT count(*) FROM rounds WHERE flags & ?", [Flag.VOID.value])


def test_a_demo_never_touches_a_folder_in_use(table, folder):
    result = run("demo", "--rounds", 5, "--data", folder)
    assert (result.exit_code, table.station.journal.last_round()) == (2, 0)
    assert "is not empty" in result.stderr
