"""Whatever is asked of a table, in whatever order, the round stays sound and can be finished."""

from random import Random

import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.box import Decision
from dealer_assist.game.cards import DECK
from dealer_assist.game.deck import places
from dealer_assist.game.events import Approved, VoidCause
from dealer_assist.game.facts import check_facts
from dealer_assist.game.plan import settled_event
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Stage, barred_cards, next_step
from dealer_assist.game.routine import stakes_of
from dealer_assist.game.unapproved import unapproved_steps
from dealer_assist.journal.events.house import TerminalSaved
from dealer_assist.journal.index import index_rows
from tests.support import APPROVED, deal, run


def any_stakes(rng):
    return tuple(
        do.Stake(n, rng.choice((500, 1001, 90000)), rng.choice((0, 100)), "", rng.random() < 0.2)
        for n in rng.sample(range(1, 8), rng.choice((1, 3, 7, 7)))
    )


def sensible_command(rng, state):
    step = next_step(state)
    if step.cards_wanted:
        free = [card for card in DECK if card not in barred_cards(state, step)]
        if rng.random() < 0.15 or len(free) < step.cards_wanted:
            return do.EnterCards(())
        box = state.find_box(step.box)
        if step.stage is Stage.SHOWDOWN and box.dealt:
            kept = [card for card in box.dealt if card in free][: 5 - box.exchange]
            new = [card for card in free if card not in box.dealt][: box.exchange]
            return do.EnterCards((*kept, *new))
        return do.EnterCards(tuple(rng.sample(free, step.cards_wanted)))
    if step.stage is Stage.DECISIONS:
        exchange = do.Exchange(step.box, rng.randint(1, 5), rng.random() < 0.4)
        return rng.choice([exchange, exchange, do.Decide(step.box, rng.choice(list(Decision)))])
    return do.Pay() if step.stage is Stage.PAYMENT else do.PlaceStakes(any_stakes(rng))


def wild_command(rng, state):
    box, decision = rng.randint(1, 7), rng.choice(list(Decision))
    out = [("As", None, ""), *places(state.boxes, state.dealer_cards)]
    card, owner, _ = rng.choice(out)
    return rng.choice(
        [
            *[do.Undo()] * 4,
            do.PlaceStakes(any_stakes(rng)),
            do.PlaceStakes((*stakes_of(state), do.Stake(box, 500))),
            do.ShowHand(box, tuple(rng.sample(DECK, 5))),
            do.Muck(box),
            do.Decide(box, decision),
            do.RestBet(),
            do.Exchange(box, rng.randint(0, 6)),
            do.RefuseExchange(box, 5),
            do.AmendDecision(box, rng.randint(0, 5), decision),
            do.ReplaceCard(owner, card, rng.choice(DECK)),
            do.SwapCards(card, rng.choice(out)[0]),
            do.ApproveWins(),
            do.VoidBox(box),
            do.VoidRound(VoidCause.MISDEAL) if rng.random() < 0.2 else do.Pay(),
            do.Abandon(),
            do.RecordPayment(box, 700),
            do.Correct(tuple(b._replace(void=False, ante=600) for b in state.boxes[:1])),
            do.FlagDispute(box),
            do.WithdrawDispute(box),
            do.PayBoxes(),
            do.Sweep(next_step(state).box or box),
            do.CloseUnfinished() if rng.random() < 0.2 else do.PayBoxes(),
        ]
    )


@pytest.mark.parametrize("as_dealt", [False, True])
@pytest.mark.parametrize("seed", range(2))
def test_any_commands_in_any_order(table, seed, as_dealt):
    rng, journal = Random(seed), table.station.journal
    table.station.record(TerminalSaved(as_dealt))
    table.do(do.PlaceStakes(any_stakes(rng)), APPROVED)
    with journal.transaction():
        for _ in range(1500):
            before, head = table.log, journal.head()
            command = rng.choice((sensible_command, wild_command))(rng, before.state)
            allowed = table.can(command)
            alone = allowed and not table.check(command).needs
            try:
                log = table.do(command, APPROVED)
            except Refusal:
                assert not allowed
                assert (table.log, journal.head()) == (before, head)
                continue
            assert allowed
            assert_sound(table, log)
            # Closing a round that has all its results records just what paying it does.
            if not alone and type(command) is not do.CloseUnfinished:
                assert_approval_would_be_missed(log, head.seq)
            if alone and log.number == before.number:
                assert_paid_boxes_unchanged(before.state, log.state)
    assert table.log.number > 10
    for log in map(journal.round, range(1, table.log.number + 1)):
        assert not unapproved_steps(log.state.rules, log.entries)
    assert run("verify", "--data", table.station.folder).exit_code == 0


def assert_approval_would_be_missed(log, after_seq):
    """Unless it approves a win ahead of its payment, which is where that would be missed."""
    last = [entry for entry in log.entries if entry.seq > after_seq]
    if not all(type(entry.event) is Approved for entry in last):
        bare = [e._replace(event=None) if type(e.event) is Approved else e for e in last]
        assert unapproved_steps(log.state.rules, [*log.entries[: -len(last)], *bare])


def assert_paid_boxes_unchanged(before, after):
    """Without a supervisor."""
    for number in before.computed_at_payment:
        assert (after.box(number), after.paid(number)) == (before.box(number), before.paid(number))
        assert after.dealer == before.dealer


def assert_sound(table, log):
    state = log.state
    assert table.station.journal.round(log.number) == log
    row, boxes = index_rows(log)
    query = table.station.journal.query
    assert list(query("SELECT * FROM rounds WHERE round = ?", [log.number])) == [row]
    assert list(query("SELECT * FROM boxes WHERE round = ?", [log.number])) == boxes
    check_facts(state.rules, state.boxes, state.dealer_cards)
    if next_step(state).stage in (Stage.PAYMENT, Stage.CLOSED):
        afresh = {box.number: settled_event(state.settlement(box.number)) for box in state.boxes}
        assert state.computed == afresh
    for number, result in state.computed.items():
        assert result == settled_event(state.settlement(number))
    assert state.closed or table.can(do.Pay()) or table.can(do.VoidRound(VoidCause.OTHER))


def test_a_result_mended_in_an_open_round_is_indexed_at_once(table):
    deal(table)
    assert_sound(table, table.do(do.ReplaceCard(1, "Kh", "Kd")))
