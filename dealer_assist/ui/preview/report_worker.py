"""The process that builds one report for a window.

It reads a pickled job from its parent, and answers with one JSON array a line.
"""

import json
import pickle
import sys
import time

from dealer_assist.game.refusal import Refusal
from dealer_assist.services.priority import lower_priority
from dealer_assist.services.reports.printing import write_report

_SECONDS_BETWEEN_NEWS = 0.1


def main() -> None:
    folder, request, path, author = pickle.load(sys.stdin.buffer)
    last_told = 0.0

    def progress(done: int, total: int) -> None:
        nonlocal last_told
        if time.monotonic() - last_told > _SECONDS_BETWEEN_NEWS:
            last_told = time.monotonic()
            print(json.dumps(["progress", done, total]), flush=True)

    lower_priority()
    try:
        write_report(folder, request, path, author, progress)
    except Refusal as refusal:
        print(json.dumps(["refused", refusal.message]), flush=True)
    else:
        print(json.dumps(["done"]), flush=True)


if __name__ == "__main__":
    main()
