import random
from datetime import UTC, date, datetime

import pytest

from dealer_assist.game.ranking import Hand
from dealer_assist.game.settlement import Outcome
from dealer_assist.journal.index import Flag
from dealer_assist.queries.records import Records
from dealer_assist.queries.search.finding import Finder
from dealer_assist.queries.search.query import Mispaid, Query
from dealer_assist.queries.search.words import read_words
from tests.support import FakeClock, play, training_table

# 03:30 in Riga on Sunday 15 March, in Saturday's gaming day.
NOW_MS = int(datetime(2026, 3, 15, 1, 30, tzinfo=UTC).timestamp() * 1000)


@pytest.fixture(scope="module")
def finder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("words")
    table = training_table(folder, FakeClock(), table="Oasis 2")
    play(table, hands=("2h 5h 9h Jh Kh", None, None), players=["Жанна Łęcka", "An Li", "No. 1042"])
    names = ["Pavel Novak", "Member 2217", "Member 22", "Gertrude Coleman", "Will Friday", "7730"]
    play(table, hands=[None] * 6, players=names)
    table.station.close()
    with Records(folder) as records:
        yield Finder(records)


def in_words(finder, text):
    house = finder.records.house
    query, unread = read_words(text, finder, NOW_MS)
    return query.in_words(house.calendar, house.rules.currency), unread


@pytest.mark.parametrize(
    "text",
    [
        "box 4, about twenty minutes ago, I had a flush",
        "box 4 20 minutes ago flush",
        "FLUSH 20min ago box4",
        "she says she had a flush on box four, 20 mins ago.",
    ],
)
def test_the_three_in_the_morning_question(finder, text):
    reading = ["Around 03:10, Sun 15 Mar (02:55–03:25)", "Box 4", "Flush"]
    assert in_words(finder, text) == (reading, [])


@pytest.mark.parametrize(
    ("text", "begins"),
    [
        ("around 03:10", "Around 03:10, Sun 15 Mar"),
        ("at 3.10", "Around 03:10, Sun 15 Mar"),
        ("3am", "Around 03:00, Sun 15 Mar"),
        ("11:45 pm", "Around 23:45, Sat 14 Mar"),
        ("05:00", "Around 05:00, Sat 14 Mar"),
        ("midnight", "Around 00:00, Sun 15 Mar"),
        ("half an hour ago", "Around 03:00"),
        ("twenty-five minutes ago", "Around 03:05"),
        ("1 hour 20 min ago", "Around 02:10"),
        ("an hour and a half ago", "Around 02:00"),
        ("2h ago", "Around 01:30"),
        ("last hour", "Since 02:30"),
        ("just now", "Since 03:20"),
        ("yesterday 03:10", "Around 03:10, Sat 14 Mar"),
        ("13 March 03:10", "Around 03:10, Fri 13 Mar"),
        ("today", "Gaming day Sat 14 Mar 2026"),
        ("thursday", "Gaming day Thu 12 Mar 2026"),
        ("3 days ago", "Gaming day Wed 11 Mar 2026"),
        ("Dec 24th", "Gaming day Wed 24 Dec 2025"),
        ("01.02.2026", "Gaming day Sun 1 Feb 2026"),
    ],
)
def test_times(finder, text, begins):
    [said], unread = in_words(finder, text)
    assert (said[: len(begins)], unread) == (begins, [])


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("", {}),
        ("straight flush", {"hand": Hand.STRAIGHT_FLUSH}),
        ("street", {"hand": Hand.STRAIGHT}),
        ("2 pair", {"hand": Hand.TWO_PAIR}),
        ("4 of a kind box 3", {"hand": Hand.FOUR_OF_A_KIND, "box": 3}),
        ("dealer had a pair, flush", {"dealer_hand": Hand.PAIR, "hand": Hand.FLUSH}),
        ("2h 10d A♠", {"cards": ("2h", "Td", "As")}),
        ("queen of hearts dealer Ks", {"cards": ("Qh",), "dealer_cards": ("Ks",)}),
        ("round 12", {"round": 12}),
        ("#12 folded", {"round": 12, "outcome": Outcome.FOLD}),
        ("oasis 2 box 1", {"table": "Oasis 2", "box": 1}),
        ("table two", {"table": "2"}),
        ("deck d-1 oasis 2", {"deck": "d-1", "table": "Oasis 2"}),
        ("d-1", {"deck": "d-1"}),
        ("€1,250.50", {"amount": 125050}),
        ("paid 12,5 eur", {"amount": 1250}),
        ("−25", {"amount": 2500}),
        ("wrong payments 2026-03-14", {"flag": Flag.PAID_DIFFERENTLY, "day": date(2026, 3, 14)}),
        ("lecka жанна", {"player": "lecka жанна"}),
        ("an", {"player": "an"}),
        ('"An Li" void', {"player": "An Li", "flag": Flag.VOID}),
        ("player 1042", {"player": "1042"}),
        ("trainee", {"dealer": "trainee"}),
        ("dealer training super", {"dealer": "training super"}),
        ("Zebulon", {"player": "Zebulon"}),
    ],
)
def test_everything_else(finder, text, fields):
    assert read_words(text, finder, NOW_MS) == (Query(**fields), [])


@pytest.mark.parametrize("odd", ["Zebulon", "25:70", "2026-02-30", "1.234.5"])
def test_what_is_not_understood_is_named(finder, odd):
    assert in_words(finder, f"box 4 {odd}") == (["Box 4"], [odd])


@pytest.mark.parametrize(
    "complaint",
    [
        *("no bonus", "No bonus", "man in red", "not paid", "he was rude", "he will complain"),
        *("the player wants his money", "dealer made a mistake", "player shouted", "old lady"),
        *("at the table he got nothing", "the deck was new", "dealer didn't pay"),
    ],
)
def test_the_words_of_a_complaint_name_nobody(finder, complaint):
    question = "box 4 twenty minutes ago flush"
    assert in_words(finder, f"{question} {complaint}")[0] == in_words(finder, question)[0]


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Member 2217", {"player": "Member 2217"}),
        ("member 221", {"player": "member 221"}),
        ("player member 2217, box 4", {"player": "member 2217", "box": 4}),
        ("Member 2217 150", {"player": "Member 2217", "amount": 15000}),
        ("member 150", {"player": "member", "amount": 15000}),
        ("7730", {"player": "7730"}),
        ("ante 7730", {"amount": 773000}),
        ("will friday flush", {"player": "will friday", "hand": Hand.FLUSH}),
        ("box 4 Will", {"player": "Will", "box": 4}),
        ("box 4 an li", {"player": "an li", "box": 4}),
        ("box 4 nov", {"player": "nov", "box": 4}),
        ("box 4 oleman", {"player": "oleman", "box": 4}),
        ("no", {"player": "no"}),
        ("ovak", {"player": "ovak"}),
        ("pavel no", {"player": "pavel no"}),
        ("novak got no bonus", {"player": "novak"}),
        ("no bonus", {}),
        ("short deck box 4", {"flag": Flag.SHORT_DECK, "box": 4}),
    ],
)
def test_names_among_other_words(finder, text, fields):
    assert read_words(text, finder, NOW_MS).query == Query(**fields)


def test_a_numbered_name_is_that_player_alone_and_leaves_a_time_its_number(finder):
    query = read_words("Member 22", finder, NOW_MS).query
    hits = finder.search(query).page(finder.records).hits
    assert [hit.box.player for hit in hits] == ["Member 22"]
    assert in_words(finder, "member 22 minutes ago")[0][1:] == ["Player: member"]


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("underpaid", {"mispaid": Mispaid.UNDER}),
        ("player paid short", {"mispaid": Mispaid.UNDER}),
        ("over-paid", {"mispaid": Mispaid.OVER}),
        ("three kings", {"hand": Hand.THREE_OF_A_KIND, "ranks": "KKK"}),
        ("box 3 kings", {"box": 3, "ranks": "KK"}),
        ("aces", {"ranks": "AA"}),
        ("a pair of fives", {"hand": Hand.PAIR, "ranks": "55"}),
        ("pair of 10s", {"hand": Hand.PAIR, "ranks": "TT"}),
        ("5s", {"cards": ("5s",)}),
        ("quad sixes", {"hand": Hand.FOUR_OF_A_KIND, "ranks": "6666"}),
        ("two pair, aces and eights", {"hand": Hand.TWO_PAIR, "ranks": "AA88"}),
        ("kings full of fives", {"hand": Hand.FULL_HOUSE, "ranks": "KKK55"}),
        ("3 jacks and a pair of twos", {"hand": Hand.FULL_HOUSE, "ranks": "JJJ22"}),
        ("ace king high", {"hand": Hand.ACE_KING}),
        ("king high flush", {"hand": Hand.FLUSH, "ranks": "K"}),
        ("aces, dealer had queens", {"ranks": "AA", "dealer_ranks": "QQ"}),
        ("dealer had queens, aces", {"dealer_ranks": "QQAA"}),
        ("dealer had a pair of fours", {"dealer_hand": Hand.PAIR, "dealer_ranks": "44"}),
        ("dealer didn't qualify", {"outcome": Outcome.NO_GAME}),
    ],
)
def test_hands_by_their_ranks_and_wrong_payments(finder, text, fields):
    assert read_words(text, finder, NOW_MS) == (Query(**fields), [])


def test_no_line_breaks_the_search(finder):
    pieces = [
        "box",
        "round",
        "table",
        "deck",
        "dealer",
        "player",
        "ago",
        "min",
        "h",
        "last",
        "hour",
        "a",
        "of",
        "hearts",
        "0",
        "4",
        "99",
        "999999999999",
        "#",
        "999",
        "weeks",
        "03:10",
        "0001-01-01",
        "9999-12-31",
        '"',
        "'",
        "%",
        "(",
        "\\",
        "ſix",
        "İ",
        "٣",
        "²",
        "K",
        "♥",
        "\x00",
        "�",
        "flush",
        "-",
        ".",
        ",",
        "ſeat",
        "Aſ",
        "ſeven",
        "mınutes",
        "fıve",
        "frıday",
        "aprıl",
        *("kıngs", "ſixes", "pair of", "full", "high", "ace", "5s", "member", "22", "underpaid"),
    ]
    chance = random.Random(7)
    for _ in range(1500):
        text = chance.choice(("", " ", " ")).join(chance.choices(pieces, k=chance.randint(1, 6)))
        in_words(finder, text)
        page = finder.search(read_words(text, finder, NOW_MS).query).page(finder.records)
        assert not page.unreadable, text
