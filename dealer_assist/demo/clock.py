"""A clock that moves only when told to."""


class SimulatedClock:
    def __init__(self, now_ms: int) -> None:
        self.now_ms = now_ms

    def __call__(self) -> int:
        return self.now_ms

    def pause(self, seconds: float) -> None:
        self.now_ms += round(seconds * 1000)
