"""A side wager that the game gains gets its columns with no change to `sheets`."""

import json
import subprocess
import sys

from dealer_assist.sheets.columns import EXPORTED

WITH_A_LUCKY_PAIR = """
import enum, json
from dealer_assist.game import wagers
from dealer_assist.journal import index

pair = enum.StrEnum("Wager", {"PAIR": "lucky_pair"}).PAIR
wagers.WAGERS += (pair,)
wagers.PLACED_WAGERS += (pair,)
wagers.CHOSEN_WAGERS += (pair,)
index.NET_COLUMNS[pair] = "lucky_pair_net"

from dealer_assist.sheets.columns import EXPORTED
from dealer_assist.sheets.layout.header import SheetHeader

known = SheetHeader(["Lucky pair win", "lucky_pair_net", "rule_set"]).accounted_for()
print(json.dumps([EXPORTED, SheetHeader(["box", "Lucky pair bet (€)"]).positions, sorted(known)]))
"""


def test_a_new_wagers_columns_are_read_and_are_exported_last():
    output = subprocess.check_output([sys.executable, "-c", WITH_A_LUCKY_PAIR])
    columns, positions, known = json.loads(output)
    assert columns == [*EXPORTED, "lucky_pair", "lucky_pair_net"]
    assert positions == {"box": 0, "lucky_pair": 1}
    assert known == [1, 2]
