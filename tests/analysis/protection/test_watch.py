from itertools import islice
from random import Random

import pytest

from dealer_assist.analysis.protection.findings import ProtectionCheck
from dealer_assist.analysis.protection.summaries import CheckStatus, check_summaries
from dealer_assist.analysis.protection.watch import Watch
from dealer_assist.game.box import Decision
from dealer_assist.game.ranking import qualifies
from dealer_assist.rule_files import house_rules, rules_from_text
from tests.analysis.protection import play
from tests.analysis.protection.faulty_table import rough_worth
from tests.support import cards


def watched(rounds):
    watch = Watch(house_rules().currency, lambda rules: rough_worth())
    for seen in rounds:
        watch.add(seen)
    return watch


def played(count, seed=1, **options):
    return list(islice(play.rounds(Random(seed), **options), count))


def checks(rounds):
    return {finding.check for finding in watched(rounds).findings()}


@pytest.mark.parametrize("sweeps", [False, True])
def test_honest_play_raises_nothing(sweeps):
    watch = watched(played(2000, staff=4, sweeps=sweeps))
    assert watch.findings() == []
    assert {verdict.status for verdict in check_summaries(watch, [])} == {CheckStatus.CLEAR}


def test_a_few_rounds_are_too_little_play():
    assert {verdict.status for verdict in check_summaries(watched(played(20)), [])} == {
        CheckStatus.TOO_LITTLE
    }


@pytest.mark.parametrize("sweeps", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_a_missing_ace_is_named_with_the_rounds_dealt(seed, sweeps):
    [finding] = watched(played(150, seed, pack=play.without("As"), sweeps=sweeps)).findings()
    assert "nobody saw the A♠ in 150 rounds (1 to 150)" in finding.sentence
    assert [hands.text for hands in finding.hands] == ["Table 1, rounds 1–150"]


def test_a_card_that_goes_and_comes_back_is_still_reported():
    rounds = played(60) + played(120, 2, pack=play.without("2c")) + played(60, 3)
    [finding] = watched(seen._replace(number=n) for n, seen in enumerate(rounds, 1)).findings()
    assert "2♣" in finding.sentence


def test_a_whole_rank_missing():
    findings = watched(played(150, pack=play.without("7s", "7h", "7d", "7c"))).findings()
    assert ["any 7" in f.sentence for f in findings if f.check is ProtectionCheck.SHORT_DECK] == [
        True
    ]


def test_showing_only_some_ranks_is_no_short_deck():
    def never_with_a_two(rng, box, hand, dealer):
        return Decision.FOLD if any(card[0] == "2" for card in hand) else Decision.BET

    assert checks(played(1000, choose=never_with_a_two)) == set()


@pytest.mark.parametrize("sweeps", [False, True])
def test_a_player_who_sees_one_hidden_card(sweeps):
    findings = watched(played(2500, choose=play.peeks, seats=4, sweeps=sweeps)).findings()
    assert {(f.check, play.SUSPECT in f.sentence) for f in findings} == {
        (ProtectionCheck.PEEKING, True)
    }


@pytest.mark.parametrize("seats", [1, 2])
def test_what_a_player_learns_from_their_own_cards_is_allowed(seats):
    assert checks(played(8000, choose=play.counts_own_cards, seats=seats)) == set()


def test_sweeping_brings_an_honest_player_no_nearer_to_an_alert():
    def excesses(sweeps):
        watch = watched(played(8000, choose=play.counts_own_cards, seats=1, sweeps=sweeps))
        return [test.excess for test in watch.players[play.SUSPECT.casefold()].tests()]

    assert all(
        swept <= shown < 0 for swept, shown in zip(*map(excesses, (True, False)), strict=True)
    )


def test_a_dealer_who_overpays_one_player():
    [finding] = watched(played(400, overpays=0.05)).findings()
    assert finding.check is ProtectionCheck.FAVOURS
    assert "by Dealer 1" in finding.sentence
    assert f"went to {play.SUSPECT}" in finding.sentence


def test_a_careless_dealer_favours_nobody(monkeypatch):
    monkeypatch.setattr(play, "HONEST_SLIPS", 0.2)
    assert checks(played(600)) == set()


def test_a_dealer_who_too_seldom_qualifies():
    rng = Random(2)
    rounds = [
        seen
        for seen in played(2500)
        if len(seen.dealer_cards) == 5 and (not qualifies(seen.dealer_cards) or rng.random() < 0.3)
    ]
    [qualifying] = [f for f in watched(rounds).findings() if "qualified" in f.sentence]
    assert qualifying.gauge.seen < qualifying.gauge.low


@pytest.mark.parametrize(("antes_a_box", "found"), [(0.5, {ProtectionCheck.RESULT}), (-0.5, set())])
def test_a_house_that_loses_too_much_but_not_one_that_wins(antes_a_box, found):
    def shifted(seen):
        boxes = (box._replace(paid=box.paid + int(antes_a_box * box.ante)) for box in seen.boxes)
        return seen._replace(boxes=tuple(boxes))

    assert checks(map(shifted, played(2500))) == found


def with_bonus_win(seen, paid):
    royal = cards("Ah Kh Qh Jh Th")
    box = seen.boxes[0]._replace(bonus=5000, bonus_won=True, cards=royal, paid=paid)
    return seen._replace(boxes=(box, *seen.boxes[1:]))


def test_one_royal_flush_is_luck_but_a_run_of_bonus_wins_is_not():
    rounds = played(400)
    assert checks([with_bonus_win(rounds[0], 7_701_000), *rounds[1:]]) == set()
    assert {ProtectionCheck.BONUS, ProtectionCheck.RESULT} <= checks(
        [*(with_bonus_win(r, 0) for r in rounds[:40]), *rounds[40:]]
    )


@pytest.mark.parametrize(("one_in", "is_found"), [(270, False), (40, True)])
def test_too_many_jackpot_wins(one_in, is_found):
    rules = rules_from_text("[jackpot]\nstake = 1\nflush = 50\nfull_house = 100")
    rounds = [
        seen._replace(
            rules=rules,
            boxes=tuple(
                box._replace(jackpot=True, jackpot_won=(7 * seen.number + place) % one_in == 0)
                for place, box in enumerate(seen.boxes)
            ),
        )
        for seen in played(400)
    ]
    watch = watched(rounds)
    assert any("jackpot stakes won" in found.sentence for found in watch.findings()) == is_found
    assert "jackpot stakes won; chance gives about 9.5." in check_summaries(watch, [])[2].sentence
