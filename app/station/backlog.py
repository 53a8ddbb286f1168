"""The frames that wait for analysis, and which of them a live camera gives up when they are too many."""

from dataclasses import replace

from inference.types import Frame

_ROOM, _ROOM_FOR_STRIPS = 5, 32
_STALE_S = 1.0
_HURRIED_FOR_S = 2.0


class Backlog:
    def __init__(self, overlapping: bool) -> None:
        """An ordinary camera's frames are `overlapping`; a line-scan camera's or a strip line's are not."""
        self.dropped = 0
        self._overlapping = overlapping
        self._frames: list[Frame] = []
        self._dropped_s = float("-inf")
        self._skipped = False

    def __len__(self) -> int:
        return len(self._frames)

    @property
    def has_room(self) -> bool:
        """For a recording, which waits instead of dropping."""
        return len(self._frames) < _ROOM

    @property
    def can_spare_next(self) -> bool:
        """While it is full, every second frame need not even be turned into a picture."""
        return self._overlapping and not self.has_room and not self._skipped

    def skip(self, time_s: float) -> None:
        self.dropped, self._dropped_s, self._skipped = self.dropped + 1, time_s, True

    def add(self, frame: Frame) -> None:
        frames, self._skipped = self._frames, False
        frames.append(frame)
        if len(frames) > (_ROOM if self._overlapping else _ROOM_FOR_STRIPS):
            index = self._least_missed()
            self.dropped, self._dropped_s = self.dropped + 1, frame.time_s
            # A break before the frame that is dropped is a break before the next one.
            if not frames.pop(index).follows:
                frames[index] = replace(frames[index], follows=False)

    def take(self) -> Frame:
        frame = self._frames.pop(0)
        is_hurried = self._frames and frame.time_s - self._dropped_s < _HURRIED_FOR_S
        return replace(frame, next_s=self._frames[0].time_s) if is_hurried else frame

    def _least_missed(self) -> int:
        """Evenly thinned frames still show all the rubber. The first is kept, since the analysis counts on it."""
        times_s = [frame.time_s for frame in self._frames]
        if not self._overlapping or times_s[-1] - times_s[0] > _STALE_S:
            return 0
        return min(range(1, len(times_s) - 1), key=lambda index: times_s[index + 1] - times_s[index - 1])
