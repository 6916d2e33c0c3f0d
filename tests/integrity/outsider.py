"""A second verifier, written from docs/evidence.md alone. It imports nothing of the program."""

import base64
import json
import math
import sqlite3
import struct
import tomllib
from collections import Counter, defaultdict
from contextlib import closing
from decimal import Decimal
from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
HANDS = (
    *("high_card", "ace_king", "pair", "two_pair", "three_of_a_kind", "straight", "flush"),
    *("full_house", "four_of_a_kind", "straight_flush", "royal_flush"),
)
PILES = ("shown", "dealt", "discards", "drawn", "first_cards")


def body_hash(e):
    nonce, actor, kind = e["nonce"], e["actor"].encode(), e["type"].encode()
    numbers = e["at_ms"], e["offset_min"], e["part"], e["version"]
    header = struct.pack(">qhIHBHH", *numbers, len(nonce), len(actor), len(kind))
    return sha256(header + nonce + actor + kind + e["payload"].encode()).digest()


def check_seal(opened, seq, number, at_ms, previous, signature):
    signed = b"dealer-assist seal 1\0" + bytes.fromhex(opened["journal"])
    signed += struct.pack(">QQq", seq, number or 0, at_ms) + previous
    Ed25519PublicKey.from_public_bytes(bytes.fromhex(opened["public_key"])).verify(
        signature, signed
    )


def check_chain(opened, previous, entries):
    for seq, e in enumerate(entries, start=entries[0]["seq"]):
        assert e["seq"] == seq
        if e.get("type") == "sealed":
            signature = base64.b64decode(json.loads(e["payload"])["signature"])
            check_seal(opened, seq, e["round"], e["at_ms"], previous, signature)
        body = bytes.fromhex(e["body_hash"]) if "body_hash" in e else body_hash(e)
        position = struct.pack(">QQB", seq, e["round"] or 0, e["box"] or 0)
        previous = sha256(previous + position + body).digest()
        assert e.get("hash", previous) == previous


def rank(cards):
    counts = Counter("23456789TJQKA".index(card[0]) for card in cards)
    order = sorted(counts, key=lambda r: (counts[r], r), reverse=True)
    order = [3, 2, 1, 0, -1] if order == [12, 3, 2, 1, 0] else order
    shape = tuple(sorted(counts.values(), reverse=True))
    flush = len({card[1] for card in cards}) == 1
    if len(order) < 5:
        return {(2, 1, 1, 1): 2, (2, 2, 1): 3, (3, 1, 1): 4, (3, 2): 7, (4, 1): 8}[shape], order
    if order[0] - order[4] == 4:
        return (10 if order[0] == 12 else 9) if flush else 5, order
    return 6 if flush else int(order[:2] == [12, 11]), order


def prize(rules, box, cards):
    listed = rules["jackpot"].get(HANDS[rank(cards)[0]], 0) if cards else 0
    if isinstance(listed, str):
        return math.ceil(box["meter"] * Decimal(listed.removesuffix("%")) / 100)
    return int(listed * 10 ** rules["decimals"])


def settle(rules, box, dealer):
    def won(stake, wager, cards):
        cap = rules.get(f"max_{wager}_payout")
        amount = stake * rules[f"{wager}_odds"].get(HANDS[rank(cards)[0]], 0)
        return amount if cap is None else min(amount, int(cap * 10 ** rules["decimals"]))

    if box.get("void"):
        return "void", 0, 0, 0, 0, 0
    ante, bet, count = box["ante"], box["ante"] * rules["bet_multiple"], box.get("exchange")
    first = box.get("dealt") or box.get("first_cards") or []
    kept = [card for card in first if card not in (box.get("discards") or ())]
    cards = box.get("shown") or kept + (box.get("drawn") or [])
    known = len(cards) == 5 and box["decision"] == "bet"
    if count:
        counted = first if rules.get("bonus_on_exchange") == "paid_first" else []
    else:
        counted = cards if known else []
    beaten = known and not count and rank(dealer)[0] and rank(cards) < rank(dealer)
    pays = counted and not (beaten and rules.get("bonus_on_loss") == "lost")
    extras = (
        (pays and won(box["bonus"], "bonus", counted)) or -box["bonus"],
        -int(ante * rules["exchange_fees"][count - 1]) if count else 0,
        prize(rules, box, counted) - box["jackpot"] if box.get("jackpot") else 0,
    )
    if box["decision"] == "fold":
        return "fold", -ante, 0, *extras
    if rank(dealer)[0] == 0:
        return "no_game", ante, 0, *extras
    if len(cards) < 5:
        assert box["lost"]
        return "lose", -ante, -bet, *extras
    if rank(cards) == rank(dealer):
        return "standoff", 0, 0, *extras
    if rank(cards) < rank(dealer):
        return "lose", -ante, -bet, *extras
    return "win", ante if rules["ante_on_win"] == "paid" else 0, won(bet, "bet", cards), *extras


def facts_after(entries):
    """By box, with the dealer's hand as box None's `shown`."""
    undone = {seq for _, kind, data in entries if kind == "undone" for seq in data["entries"]}
    piles = {"hand_dealt": "dealt", "discarded": "discards", "drawn": "drawn"}
    piles |= {"hand_shown": "shown", "dealer_opened": "shown", "hand_claimed": "first_cards"}
    boxes = defaultdict(dict)
    for _, kind, data in (entry for entry in entries if entry[0] not in undone):
        box = boxes[data.get("box")]
        if kind in piles:
            box[piles[kind]] = data["cards"]
            box["lost"] = box.get("lost") and kind != "hand_shown"
        elif kind == "hand_swept":
            box["lost"] = True
        elif kind == "box_staked":
            decision = None if box.get("blind") else box.get("decision")
            box.update(data, decision="bet" if data["blind"] else decision)
        elif kind in ("box_cleared", "box_restated"):
            boxes[data["box"]] = dict(data)
        elif kind == "exchanged":
            discards = box.get("dealt") if data["count"] == 5 else None
            shown = None if box.get("dealt") else box.get("shown")
            box.update(exchange=data["count"], discards=discards, drawn=None, shown=shown)
            box["first_cards"] = box.get("first_cards") if data["count"] else None
        elif kind in ("decided", "meter_read"):
            box.update(data)
        elif kind == "card_replaced":
            for pile in PILES:
                box[pile] = [data["new"] if c == data["old"] else c for c in box.get(pile) or ()]
        elif kind in ("box_voided", "round_voided"):
            for voided in [box] if "box" in data else boxes.values():
                voided["void"] = True
    return boxes


def check_round(rule_texts, rows):
    """Each box's last net."""
    entries = [(e["seq"], e["type"], json.loads(e["payload"])) for e in rows]
    [text] = {
        t for t in rule_texts if sha256(t.encode()).hexdigest()[:32] == entries[0][2]["rules"]
    }
    rules, nets = tomllib.loads(text, parse_float=Decimal), {}
    paid, paid_at = set(), 0
    for place, (seq, kind, data) in enumerate(entries):
        if kind == "box_paid":
            assert data["box"] in nets.keys() - paid
            paid, paid_at = paid | {data["box"]}, seq
        elif kind == "undone":
            assert all(paid_at < cited < seq for cited in data["entries"])
        elif kind == "box_cleared":
            nets.pop(data["box"], None)
        elif kind == "box_settled":
            boxes = facts_after(entries[:place])
            shown = tuple(data[key] for key in ("outcome", "ante", "bet", "bonus", "fee"))
            shown += (data.get("jackpot", 0),)
            assert settle(rules, boxes[data["box"]], boxes[None].get("shown")) == shown
            nets[data["box"]] = sum(shown[1:])
    return nets


def read(path):
    with closing(sqlite3.connect(path)) as db:
        db.row_factory = sqlite3.Row
        assert db.execute("PRAGMA user_version").fetchone()[0] in (1, 2)
        return [dict(row) for row in db.execute("SELECT * FROM entries ORDER BY seq")]


def verify_journal(path):
    """Nets by round and box."""
    entries, rounds = read(path), defaultdict(list)
    check_chain(json.loads(entries[0]["payload"]), bytes(32), entries)
    texts = [json.loads(e["payload"])["text"] for e in entries if e["type"] == "rules_saved"]
    for e in entries:
        rounds[e["round"]].append(e)
    return {number: check_round(texts, rows) for number, rows in rounds.items() if number}


def verify_checkpoint(path, text):
    """The entry that it witnesses."""
    _, heading, *lines = text.splitlines()
    seq, entries, bits = int(heading.split()[1]), read(path), ""
    for number, line in enumerate(lines, start=1):
        letters = line.replace(" ", "")
        digest = int.from_bytes(sha256(f"{seq} {number} {letters[:40]}".encode()).digest())
        assert letters[40:] == "".join(ALPHABET[digest >> s & 31] for s in (251, 246, 241, 236))
        bits += "".join(f"{ALPHABET.index(letter):05b}" for letter in letters[:40])
    journal, number, at_ms, previous, signature = struct.unpack(
        ">16s5sq32s64s", int(bits, 2).to_bytes(125)
    )
    opened = json.loads(entries[0]["payload"])
    assert (journal.hex(), previous) == (opened["journal"], entries[seq - 2]["hash"])
    check_seal(opened, seq, int.from_bytes(number), at_ms, previous, signature)
    return seq


def checked_stretches(source):
    for stretch in source["stretches"]:
        entries = [{**e, **e.get("body", {})} for e in stretch["entries"]]
        entries = [{**e, "nonce": bytes.fromhex(e.get("nonce", ""))} for e in entries]
        assert entries[-1]["type"] == "sealed"
        check_chain(source, bytes.fromhex(stretch["previous"]), entries)
        yield from entries


def verify_evidence(content):
    """Nets by box, and the key's fingerprint."""
    evidence = json.loads(content)
    rows = [
        e for e in checked_stretches(evidence) if e["round"] == evidence["round"] and "body" in e
    ]
    key = sha256(bytes.fromhex(evidence["public_key"])).hexdigest()[:20]
    return check_round([evidence["rules"]], rows), key


def verify_rulings(content):
    """The box, the kind and the adjustment of each ruling that is shown."""
    evidence, shown = json.loads(content), []
    for desk in evidence.get("desks", ()):
        entries = [e for e in checked_stretches(desk) if "body" in e]
        first = json.loads(entries[0]["payload"])
        assert (entries[0]["seq"], first["kind"]) == (1, "desk")
        assert (first["journal"], first["public_key"]) == (desk["journal"], desk["public_key"])
        shown += [(desk["journal"], e["type"], json.loads(e["payload"])) for e in entries]
    opened = {(j, e["dispute"]): e["hand"] for j, kind, e in shown if kind == "dispute_opened"}
    rulings = []
    for journal, _, ruled in (entry for entry in shown if entry[1] == "dispute_ruled"):
        dispute = ruled.get("opened_in") or journal, ruled["dispute"]
        if hand := ruled.get("hand") or opened.get(dispute):
            assert (hand["journal"], hand["round"]) == (evidence["journal"], evidence["round"])
            assert evidence["only_box"] in (None, hand["box"])
        rulings.append((hand and hand["box"], ruled["ruling"], ruled["adjustment"]))
    return rulings
