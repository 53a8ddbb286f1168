"""The off-track value, and its episodes."""

from collections.abc import Iterator
from dataclasses import replace

from inference.types import Edges, Evidence, Frame, Level, Line, OffTrack, Pass

_ON_DELAY_S = 0.5
_OFF_DELAY_S = 1.0
DEAD_BAND = 0.8
_LONGEST_UNSEEN_S = 10.0
_REPORT_EVERY_S = 5.0


def measure_offtrack(
    edges: Edges, picture_width: int, row: float, width_mm: float | None = None, centre_line: Line | None = None
) -> OffTrack | None:
    """None where the edges have met before the row, as they do beyond the horizon."""
    left, right = edges.left.x_at(row), edges.right.x_at(row)
    if right - left < 4:
        return None
    centre_x = centre_line.x_at(row) if centre_line else picture_width / 2
    offset_px = (left + right) / 2 - centre_x
    share = offset_px / (right - left)
    return OffTrack(
        offset_px, 100 * share, share * width_mm if width_mm else None, row, centre_x, left, picture_width - right
    )


def level_of(value: float, warning: float, trip: float) -> Level:
    """Either side counts; the value and the limits share one unit."""
    return Level.TRIP if abs(value) >= trip else Level.WARNING if abs(value) >= warning else Level.NORMAL


class OffTrackEpisodes:
    """Turns readings into episodes, with an on-delay and a dead band against chatter."""

    def __init__(self, warning_percent: float, keys: Iterator[int]) -> None:
        self._warning_percent = warning_percent
        self._keys = keys
        self._episode: Pass | None = None
        self._reported_s: float | None = None

    def update(self, frame: Frame, reading: OffTrack | None) -> list[Pass]:
        """The episodes that began, went on for a while, or ended with this frame."""
        ended: list[Pass] = []
        limit = self._warning_percent * (1 if self._reported_s is None else DEAD_BAND)
        if reading is None or abs(reading.percent) < limit:
            # Not seeing the belt is no proof that it came back.
            patience_s = 0 if self._reported_s is None else _OFF_DELAY_S if reading else _LONGEST_UNSEEN_S
            return self.finish() if self._episode and frame.time_s - self._episode.end_s >= patience_s else []
        side = "right" if reading.percent > 0 else "left"
        if self._episode and self._episode.label != side:
            ended = self.finish()
        episode = self._episode or Pass(next(self._keys), "offtrack", side, 0.0, frame.time_s, frame.time_s)
        if abs(reading.percent) > episode.score:
            episode = replace(episode, score=abs(reading.percent), offtrack=reading, evidence=Evidence(frame.picture))
        self._episode = replace(episode, end_s=frame.time_s)
        due_s = episode.start_s + _ON_DELAY_S if self._reported_s is None else self._reported_s + _REPORT_EVERY_S
        return [*ended, self._report(self._episode)] if frame.time_s >= due_s else ended

    def finish(self) -> list[Pass]:
        ended = (
            []
            if not self._episode or self._reported_s is None
            else [self._report(replace(self._episode, complete=True))]
        )
        self._episode = self._reported_s = None
        return ended

    def _report(self, episode: Pass) -> Pass:
        self._episode, self._reported_s = replace(episode, evidence=None), episode.end_s
        return episode
