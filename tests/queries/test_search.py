import random
import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from dealer_assist.demo.week import make_demo
from dealer_assist.game import commands as do
from dealer_assist.game.events import VoidCause
from dealer_assist.game.ranking import Hand
from dealer_assist.game.settlement import Outcome
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.index import Flag
from dealer_assist.progress import Cancelled
from dealer_assist.queries.boxes import boxes_where
from dealer_assist.queries.records import Records
from dealer_assist.queries.rounds import rounds_where
from dealer_assist.queries.search import hands as paging
from dealer_assist.queries.search.conditions import Match
from dealer_assist.queries.search.filters import HandFilters, TimeRange
from dealer_assist.queries.search.hands import HandSearch
from dealer_assist.queries.search.meanings import Meanings
from dealer_assist.services.approval import Approval
from tests.desk_support import collect
from tests.support import FakeClock, deal, login, play, training_table

MINUTE_MS = 60_000
FLUSH, KING_HIGH = "2h 5h 9h Jh Kh", "2h 5h 9h Jh Kd"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    make_demo(folder, 220, 3, clock=FakeClock())
    with Records(folder) as records:
        yield records


@pytest.fixture
def records(table, folder):
    with Records(folder) as records:
        yield records


def all_hits(records, disputes=None, **filters):
    hits, search = [], HandSearch(HandFilters(**filters), disputes or {})
    while search:
        page = search.page(records)
        assert not page.unreadable
        hits, search = hits + page.hits, page.rest
    return hits


def hands_found(records, disputes=None, **filters):
    return [hit.key[1:] for hit in all_hits(records, disputes, **filters)]


def meanings_of(records, text, disputes=None):
    return HandSearch(HandFilters(text=text), disputes or {}).page(records).meanings


def every_hand(table):
    rounds = {played.round: played for played in rounds_where(table, "1")}
    return [(rounds[box.round], box) for box in boxes_where(table, "1", (), "round DESC, box")]


def filters_met_by(played, box, name_of, chance):
    """For each filter: its values, taken from this hand, and what a hand's record says to them.

    That is True, False, or None if it does not say.
    """
    held = box.cards.split()[:: chance.choice((-1, 3, 5))] or ["Ah"]
    hand, player, dealer = box.hand or "flush", box.player, name_of(played.dealer)
    least, most = abs(box.paid), abs(box.paid) + chance.choice((0, 1000))
    first, last = played.began_ms - chance.randrange(90) * MINUTE_MS, played.began_ms

    def holds(r, b):
        if set(held) <= set(b.cards.split()) or set(held) <= set(r.dealer_cards.split()):
            return True
        return False if b.cards else None

    def has_amount(r, b):
        return any(least <= abs(amount) <= most for amount in (b.ante, b.computed, b.paid))

    texts = {
        "cards": ({"text": " ".join(held).upper() + ","}, holds),
        "player": ({"text": player.upper()}, lambda r, b: player in b.player if b.player else None),
        "deck": ({"text": played.deck.lower()}, lambda r, b: r.deck == played.deck),
    }
    return {
        "time": (
            {"time": TimeRange(first, last)},
            lambda r, b: r.began_ms <= last and r.paid_ms >= first,
        ),
        "box": ({"box": box.box}, lambda r, b: b.box == box.box),
        "dealer": ({"dealer": dealer}, lambda r, b: r.dealer == played.dealer),
        "hand": ({"hand": Hand(hand)}, lambda r, b: b.hand and b.hand == hand),
        "outcome": ({"outcome": Outcome(box.outcome)}, lambda r, b: b.outcome == box.outcome),
        "amount": ({"amount_from": least, "amount_to": most}, has_amount),
        **dict([chance.choice(list(texts.items()))]),
    }


def match_by_reading(said):
    """`said` is the record's answer to each filter. None means that the hand is not listed."""
    if all(said.values()):
        return Match.EXACT
    denied = {name for name, answer in said.items() if answer is False}
    if "time" not in said or denied - {"cards", "hand", "outcome", "amount"}:
        return None
    return Match.DIFFERENT if denied else Match.UNKNOWN


def test_any_mix_of_filters_finds_what_reading_every_hand_finds(demo, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_HANDS", 25)
    hands, chance, seen = every_hand(demo.tables[0]), random.Random(1), set()
    named = [(played, box) for played, box in hands if box.player]
    for _ in range(200):
        known = filters_met_by(*chance.choice(named), demo.name_of, chance)
        chosen = chance.sample(sorted(known), chance.randint(1, 4))
        filters = {key: value for name in chosen for key, value in known[name][0].items()}
        read = [(b, match_by_reading({n: known[n][1](r, b) for n in chosen})) for r, b in hands]
        expected = [(box, match) for match in Match for box, its in read if its is match]
        found = [(hit.box, hit.match) for hit in all_hits(demo, **filters) if hit.box]
        assert found == expected, filters
        seen.update(match for _, match in found)
    assert seen == set(Match)


def test_each_flag_finds_its_boxes_or_the_whole_round(demo):
    hands, seen = every_hand(demo.tables[0]), 0
    for flag in Flag:
        marked = {box.round for _, box in hands if box.flags & flag}
        expected = [
            box
            for played, box in hands
            if box.flags & flag or (played.flags & flag and box.round not in marked)
        ]
        seen += bool(expected)
        assert [hit.box for hit in all_hits(demo, flag=flag) if hit.box] == expected
    assert seen >= 5


def test_a_dispute_opened_at_the_desk_counts_as_disputed(demo):
    [table] = demo.tables
    hands = [(box.round, box.box) for played, box in every_hand(table) if not played.flags][::20]
    disputes = {number: HandRef(table.id, *hand) for number, hand in enumerate(hands, 1)}
    disputes[999] = HandRef("another table", hands[0][0] - 1, 1)
    hits = all_hits(demo, disputes, flag=Flag.DISPUTED)
    assert [hit.key[1:] for hit in hits if not hit.round.flags] == hands


@pytest.mark.parametrize(
    "filters",
    [
        {"time": TimeRange(0, 1)},
        {"hand": Hand.ROYAL_FLUSH},
        {"dealer": "Training manager"},
        {"text": "Zebulon"},
        {"text": "5"},
        {"flag": Flag.SHORT_DECK},
        {"outcome": Outcome.WIN},
    ],
)
def test_a_search_does_not_read_every_hand(demo, filters, monkeypatch):
    """Counted in SQLite's own steps, against a search that no index serves."""
    monkeypatch.setattr(paging, "PAGE_HANDS", 5)

    def steps(filters):
        counted, connection = [], demo.tables[0].connection
        connection.set_progress_handler(lambda: counted.append(1), 10)
        HandSearch(HandFilters(**filters)).page(demo)
        connection.set_progress_handler(None, 0)
        return len(counted)

    assert steps(filters) < steps({"amount_from": 10**9}) / 4


def test_a_search_can_be_cancelled_midway_which_is_not_taken_for_damage(demo):
    asked = []

    def cancel_at_the_third(done, total):
        asked.append(done)
        if len(asked) == 3:
            raise Cancelled

    with Records(demo.folder, salvage=True) as records:
        with pytest.raises(Cancelled):
            HandSearch(HandFilters(amount_from=10**9)).page(records, cancel_at_the_third)
        assert records.tables[0].damage is None
        assert all_hits(records, box=1)


@pytest.mark.parametrize(
    "claim", [{"hand": Hand.FLUSH}, {"text": "Kh 9h"}], ids=["a hand", "cards"]
)
def test_with_a_time_hands_not_shown_and_then_those_that_differ_follow(table, records, claim):
    for hand in (KING_HIGH, None, FLUSH, None):
        play(table, hands=(hand, "2c 2d 4s 7c 9d"))
    deal(table)
    assert [
        (h.round.round, h.match) for h in all_hits(records, time=TimeRange(0), box=1, **claim)
    ] == [
        (3, Match.EXACT),
        *((number, Match.UNKNOWN) for number in (5, 4, 2)),
        (1, Match.DIFFERENT),
    ]
    assert hands_found(records, box=1, **claim) == [(3, 1)]


def test_with_a_time_a_name_finds_unnamed_boxes_but_nobody_elses(table, records):
    play(table, hands=(None, None, None), players=["", "Bob", "Ann"])
    hits = all_hits(records, time=TimeRange(0), text="ann")
    assert [(hit.box.box, hit.match) for hit in hits] == [(3, Match.EXACT), (1, Match.UNKNOWN)]


def test_a_round_held_up_by_an_argument_is_in_the_last_ten_minutes(table, records, clock):
    play(table)
    deal(table)
    clock.now_ms += 45 * MINUTE_MS
    recent = TimeRange(clock.now_ms - 10 * MINUTE_MS)
    assert hands_found(records, time=recent, box=1) == [(2, None)]
    table.do(do.Pay())
    assert hands_found(records, time=recent, box=1) == [(2, 1)]


def test_void_rounds_are_found_with_stakes_or_without(live, folder):
    void = do.VoidRound(VoidCause.MISDEAL), Approval(login("Sven"), "Seen")
    deal(live)
    live.do(*void)
    live.do(do.Pay())
    live.do(do.PlaceStakes((do.Stake(1, 1000),)))
    live.do(do.Undo())
    live.do(*void)
    with Records(folder) as records:
        for filters in ({"outcome": Outcome.VOID}, {"flag": Flag.VOID}, {"box": 1}):
            assert hands_found(records, **filters) == [(2, None), (1, 1)]
        assert len(all_hits(records, time=TimeRange(0), hand=Hand.FLUSH)) == 2


def test_a_range_is_on_the_casinos_clock_and_takes_in_an_hour_that_comes_twice():
    def in_utc(wall_time):
        moment = datetime.fromisoformat(wall_time).replace(tzinfo=ZoneInfo("Europe/Riga"))
        span = TimeRange.between(moment, moment)
        return [f"{datetime.fromtimestamp(ms / 1000, UTC):%H:%M:%S}" for ms in span]

    assert in_utc("2026-03-14 20:05") == ["18:05:00", "18:05:59"]
    assert in_utc("2026-10-25 03:30") == ["00:30:00", "01:30:59"]


def test_text_that_is_both_a_card_and_a_name_finds_both(table, records):
    play(table, hands=[None], players=["As"])
    play(table, hands=["As 5h 9h Jh Kh"])
    play(table)
    play(table, dealer="As Qd Qc 6d 3s")
    assert meanings_of(records, "As") == Meanings("As", cards=("As",), players={"As"})
    assert hands_found(records, text="As") == [(4, 1), (2, 1), (1, 1)]


def test_a_number_finds_its_round_and_dispute_and_then_its_member(table, records):
    for player in ("", "", "Member 2", "Member 22", "0002", ""):
        play(table, hands=(None, None), players=[player])
    disputes = {2: HandRef(table.station.journal.id, 1, 2)}
    assert meanings_of(records, "2", disputes) == Meanings(
        "2", round=2, dispute=2, players={"Member 2", "0002"}
    )
    assert hands_found(records, disputes, text="2") == [(2, 1), (2, 2), (1, 2), (5, 1), (3, 1)]
    assert hands_found(records, text="member 22") == hands_found(records, text="22") == [(4, 1)]
    assert hands_found(records, text=" #6 ") == [(6, 1), (6, 2)]


def test_a_name_finds_both_a_player_and_a_dealer(live, folder):
    play(live, hands=(None, None), players=["Dana White"])
    with Records(folder) as records:
        both = Meanings("dana", players={"Dana White"}, dealers={"Dana"})
        assert meanings_of(records, "dana") == both
        assert hands_found(records, text="dana") == [(1, 1), (1, 2)]
        assert hands_found(records, text="dan") == [(1, 1)]


@pytest.mark.parametrize(
    "text",
    [
        *("box 1, about twenty minutes ago", "Ann had a flush", "flush", "round 1", "Kh Kh"),
        *("2h 5h 9h Jh Kh Qs", "99", "0", "9" * 40, "%", "'; --", "\u0301", "\ud800", "²"),
    ],
    ids=lambda text: re.sub(r"\W", "_", ascii(text)),
)
def test_a_sentence_or_anything_else_unknown_finds_nothing(table, records, text):
    play(table, hands=(FLUSH, None), players=["Ann"])
    assert meanings_of(records, text).is_nothing
    assert not all_hits(records, text=text, time=TimeRange(0))


@pytest.mark.parametrize("typed", ["жАННА", "lecka", "ŁĘC жан", "100%_'"])
def test_a_name_written_since_is_found_by_any_part_in_any_case(table, records, typed):
    play(table, players=["Someone else"])
    assert not all_hits(records, text=typed)
    play(table, players=["Жанна Łęcka 100%_'"])
    assert hands_found(records, text=typed) == [(2, 1)]


def test_pages_span_tables_in_order_of_time(table, folder, clock, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_HANDS", 3)
    other, played = training_table(folder.parent / "other", clock, table="Table 12"), []
    for which in random.Random(2).choices((table, other), k=11):
        played.append((which.station.journal.name, play(which, hands=(None, None)).number))
    collect(other, folder)
    other.station.close()
    with Records(folder) as records:
        found = [(hit.table, *hit.key[1:]) for hit in all_hits(records)]
        assert found == [(*which, box) for which in played[::-1] for box in (1, 2)]
        assert {hit.table for hit in all_hits(records, table="Table 12")} == {"Table 12"}


@pytest.mark.parametrize("text", ["", "Ann"])
def test_a_table_that_cannot_be_read_is_named_and_the_others_searched(table, folder, clock, text):
    other = training_table(folder.parent / "other", clock, table="Table 2")
    for which in (table, other):
        play(which, players=["Ann"])
    other.station.journal.connection.execute("DROP TABLE rounds")
    collect(other, folder)
    other.station.close()
    with Records(folder) as records:
        page = HandSearch(HandFilters(text=text)).page(records)
    assert ([hit.table for hit in page.hits], list(page.unreadable)) == (
        [table.station.journal.name],
        ["Table 2"],
    )


def test_russian_names_numbers_and_cards_are_found(table, records):
    play(table, hands=(None,), players=["Фёдор Ким"])
    play(table, hands=(FLUSH,), players=["Анна"])
    found = {
        text: hands_found(records, text=text) for text in ("ФЕДОР", "№ 2", "Кч Вч", "Лр", "Тч")
    }
    assert found == {
        "ФЕДОР": [(1, 1)],
        "№ 2": [(2, 1)],
        "Кч Вч": [(2, 1)],
        "Лр": [(2, 1)],
        "Тч": [],
    }
