"""What the drills share: who is practising, the clock, and the picture over the felt."""

from collections.abc import Mapping
from random import Random

from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.practice.scores import ScoreBook, Try
from dealer_assist.practice.setting import PracticeSetting
from dealer_assist.practice.topics import Topic
from dealer_assist.ui.felt.canvas import LayOut
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.input.doubles import Stopwatch


class PracticeSession:
    def __init__(
        self,
        setting: PracticeSetting,
        controller: TableController,
        rng: Random,
        stopwatch: Stopwatch,
    ) -> None:
        self.setting, self.controller, self.rng = setting, controller, rng
        self.book = ScoreBook(setting.folder)
        self.trainee = ""
        self.picture: LayOut | None = None
        """Covers the felt."""
        self.progress = ""
        """How far the drill has come."""
        self._stopwatch = stopwatch
        self._started: float | None = None

    @property
    def rules(self) -> Rules:
        return self.controller.table.station.house.rules

    @property
    def elapsed_ms(self) -> int | None:
        """None while the clock is stopped."""
        return None if self._started is None else round((self._stopwatch() - self._started) * 1000)

    def start_clock(self) -> None:
        self._started = self._stopwatch()

    def stop_clock(self) -> int:
        took_ms, self._started = self.elapsed_ms or 0, None
        return took_ms

    def score(self, marks: Mapping[Topic, bool], took_ms: int) -> None:
        """The time is that of the first topic. If the score cannot be saved, the drill goes on."""
        now_ms = self.controller.table.station.clock()
        tries = (
            Try(self.trainee, now_ms, self.rules.name, topic, right, None if place else took_ms)
            for place, (topic, right) in enumerate(marks.items())
        )
        try:
            self.book.add(*tries)
        except Refusal as refusal:
            self.controller.tell(refusal.message, "error")
