import random
from dataclasses import replace
from datetime import date

import pytest

from dealer_assist.demo.week import make_demo
from dealer_assist.game import commands as do
from dealer_assist.game.ranking import Hand
from dealer_assist.game.settlement import Outcome
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.index import BoxRow, Flag, RoundRow
from dealer_assist.progress import Cancelled
from dealer_assist.queries.records import Records
from dealer_assist.queries.search import finding as search_module
from dealer_assist.queries.search.finding import Finder
from dealer_assist.queries.search.query import Match, Query, Window, fold
from dealer_assist.queries.search.words import read_words
from tests.desk_support import collect
from tests.support import FakeClock, deal, play, training_table


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    make_demo(folder, 220, 3, clock=FakeClock())
    with Records(folder) as records:
        yield Finder(records)


def all_hits(finder, query, disputed=()):
    hits, search = [], finder.search(query, disputed)
    while search:
        page = search.page(finder.records)
        assert not page.unreadable
        hits, search = hits + page.hits, page.rest
    return hits


def every_hand(table):
    rounds = {row[0]: RoundRow._make(row) for row in table.query("SELECT * FROM rounds")}
    boxes = map(BoxRow._make, table.query("SELECT * FROM boxes ORDER BY round DESC, box"))
    return [(rounds[box.round], box) for box in boxes]


def criteria_met_by(played, box, name_of):
    """For each field of a query: a value taken from this hand, and a plain test for it."""
    held = tuple(box.cards.split()[:: -1 if box.box % 2 else 5]) or ("Ah",)
    up_card = played.dealer_cards[-2:] or "Ah"
    hand, theirs, part = box.hand or "flush", played.dealer_hand or "flush", box.player[-4:] or "x"
    amount = abs(box.paid)
    return {
        "day": (date.fromisoformat(played.day), lambda r, b: r.day == played.day),
        "round": (played.round, lambda r, b: r.round == played.round),
        "box": (box.box, lambda r, b: b.box == box.box),
        "player": (part.upper(), lambda r, b: all(w in fold(b.player) for w in fold(part).split())),
        "dealer": (name_of(played.dealer), lambda r, b: r.dealer == played.dealer),
        "deck": (played.deck.lower(), lambda r, b: r.deck == played.deck),
        "amount": (amount, lambda r, b: amount in (b.ante, abs(b.paid), abs(b.computed))),
        "hand": (Hand(hand), lambda r, b: b.hand == hand),
        "cards": (held, lambda r, b: all(card in b.cards for card in held)),
        "dealer_hand": (Hand(theirs), lambda r, b: r.dealer_hand == theirs),
        "dealer_cards": ((up_card,), lambda r, b: up_card in r.dealer_cards),
        "outcome": (Outcome(box.outcome), lambda r, b: b.outcome == box.outcome),
    }


def test_any_mix_of_criteria_finds_what_reading_every_hand_finds(demo):
    hands, chance = every_hand(demo.records.tables[0]), random.Random(1)
    for _ in range(150):
        criteria = criteria_met_by(*chance.choice(hands), demo.records.name_of)
        chosen = chance.sample(sorted(criteria), chance.randint(1, 3))
        query = Query(**{key: criteria[key][0] for key in chosen})
        expected = [b for r, b in hands if all(criteria[key][1](r, b) for key in chosen)]
        assert [hit.box for hit in all_hits(demo, query) if hit.box] == expected, query


def test_each_flag_finds_its_boxes_or_the_whole_round(demo):
    hands, seen = every_hand(demo.records.tables[0]), 0
    for flag in Flag:
        marked = {box.round for _, box in hands if box.flags & flag}
        expected = [
            box
            for played, box in hands
            if box.flags & flag or (played.flags & flag and box.round not in marked)
        ]
        seen += bool(expected)
        assert [hit.box for hit in all_hits(demo, Query(flag=flag)) if hit.box] == expected
    assert seen >= 5


def test_a_dispute_opened_at_the_desk_counts_as_disputed(demo):
    [table] = demo.records.tables
    hands = [(box.round, box.box) for played, box in every_hand(table) if not played.flags][::20]
    hits = all_hits(demo, Query(flag=Flag.DISPUTED), [HandRef(table.id, *hand) for hand in hands])
    assert [hit.key[1:] for hit in hits if not hit.round.flags] == hands


@pytest.mark.parametrize(
    "words",
    [
        *(
            "box {seated}",
            "box 9",
            "player Zebulon",
            "deck X-1",
            "123456.78",
            "royal flush",
            "today",
        ),
        *(
            "2020-01-01",
            "short deck",
            "disputed",
            "dealer had quads",
            "2020-01-01 03:10",
            "round 5",
            "underpaid",
            "four aces",
        ),
    ],
)
def test_a_search_reads_a_page_of_rounds_and_not_the_journal(demo, words, monkeypatch):
    """Counted in SQLite's own steps: looking at each of the 1,000 boxes takes over 5,000."""
    monkeypatch.setattr(search_module, "_STEPS_BETWEEN_CHECKS", 100)
    monkeypatch.setattr(search_module, "PAGE_ROUNDS", 5)
    steps, now_ms = [], demo.records.tables[0].head().at_ms
    # A seat that has long been empty is rightly further back than a page.
    seated = demo.records.tables[0].value(
        "SELECT box FROM boxes WHERE round > 210 GROUP BY box ORDER BY count(*) DESC"
    )
    query = read_words(words.format(seated=seated), demo, now_ms).query
    demo.search(query).page(demo.records, lambda *_: steps.append(100))
    assert sum(steps) < 800


def test_five_cards_in_any_order_cost_the_same_however_much_else_was_played(
    table, folder, monkeypatch
):
    """One look-up for each of their 120 orders."""
    monkeypatch.setattr(search_module, "_STEPS_BETWEEN_CHECKS", 100)

    def work():
        steps = []
        with Records(folder) as records:
            search = Finder(records).search(Query(cards=("Kd", "2h", "Jh", "5h", "9h")))
            hits = search.page(records, lambda *_: steps.append(100)).hits
        assert [hit.key[1:] for hit in hits] == [(1, 1)]
        return sum(steps)

    play(table, hands=["2h 5h 9h Jh Kd"])
    alone = work()
    for _ in range(60):
        play(table)
    assert work() == alone


def test_cancelling_a_search_is_not_taken_for_damage(demo, monkeypatch):
    def cancel(done, total):
        raise Cancelled

    monkeypatch.setattr(search_module, "_STEPS_BETWEEN_CHECKS", 10)
    with Records(demo.records.folder, salvage=True) as records:
        with pytest.raises(Cancelled):
            demo.search(Query()).page(records, cancel)
        assert records.tables[0].damage is None
        assert demo.search(Query()).page(records).hits


def test_around_a_time_folded_and_mistyped_hands_follow_the_exact_ones(table, folder, clock):
    for hand in ("2h 5h 9h Jh Kd", None, "2h 5h 9h Jh Kh", None):
        play(table, hands=(hand, "2c 2d 4s 7c 9d"))
    deal(table)
    with Records(folder) as records:
        finder, now_ms = Finder(records), clock()
        query = Query(Window(now_ms - 600_000, now_ms, now_ms), box=1, hand=Hand.FLUSH)
        assert [(hit.round.round, hit.match) for hit in all_hits(finder, query)] == [
            (3, Match.EXACT),
            *((number, Match.POSSIBLE) for number in (5, 4, 2)),
            (1, Match.OTHERWISE),
        ]
        any_time = replace(query, window=None)
        assert [hit.round.round for hit in all_hits(finder, any_time)] == [3]
        assert [hit.round.round for hit in all_hits(finder, replace(any_time, unshown=True))] == [
            4,
            3,
            2,
        ]


def test_ranks_and_wrong_payments_find_their_hands(table, folder, clock):
    for hand, paid in (
        ("Kc Kd Kh 2c 4d", 100),
        ("Kc Kd 5h 5c 4d", 99_000),
        ("2h 5h 9h Jh Kh", None),
        ("5h 5c 9h Jh Kh", None),
    ):
        deal(table, hands=[hand])
        if paid:
            table.do(do.RecordPayment(1, paid))
        table.do(do.Pay())
    with Records(folder) as records:
        finder = Finder(records)

        def rounds(text):
            return [
                h.round.round for h in all_hits(finder, read_words(text, finder, clock()).query)
            ]

        assert (rounds("three kings"), rounds("kings"), rounds("aces")) == ([1], [2, 1], [])
        assert (rounds("pair of fives"), rounds("kings and fives")) == ([4], [2])
        assert (rounds("dealer had queens"), rounds("dealer had kings")) == ([4, 3, 2, 1], [])
        assert (rounds("underpaid"), rounds("overpaid")) == ([1], [2])
        # The player's claim must not hide a hand that is recorded as rightly paid.
        assert rounds("just now underpaid") == [1, 4, 3, 2]
        assert rounds("just now flush underpaid") == [3, 1, 4, 2]


def test_pages_span_tables_in_order_of_time(table, folder, clock, monkeypatch):
    monkeypatch.setattr(search_module, "PAGE_ROUNDS", 3)
    other, played = training_table(folder.parent / "other", clock, table="Table 12"), []
    for which in random.Random(2).choices((table, other), k=11):
        played.append((which.station.journal.name, play(which).number))
    collect(other, folder)
    other.station.close()
    with Records(folder) as records:
        finder = Finder(records)
        assert [(hit.table, hit.round.round) for hit in all_hits(finder, Query())] == played[::-1]
        assert {hit.table for hit in all_hits(finder, Query(table="12"))} == {"Table 12"}


@pytest.mark.parametrize("typed", ["жАННА", "lecka", "ŁĘC жан", "100%_'"])
def test_a_name_written_since_is_found_by_any_part_in_any_case(table, folder, typed):
    play(table, players=["Someone else"])
    with Records(folder) as records:
        finder = Finder(records)
        assert not all_hits(finder, Query(player=typed))
        play(table, players=["Жанна Łęcka 100%_'"])
        table.do(do.FlagDispute(1))
        finder.catch_up()
        for query in (Query(player=typed), Query(flag=Flag.DISPUTED)):
            assert [hit.round.round for hit in all_hits(finder, query)] == [2]
