"""One belt's alarms, for all the threads that raise, show and answer them."""

import logging
import threading
from collections.abc import Callable, Collection, Mapping
from datetime import UTC, datetime

from app.alarms.board import Alarm, AlarmBoard, Detail
from app.reports.alarm_wording import alarm_text
from app.site import SiteFile
from app.storage.journal import note_alarms
from app.storage.news import News
from app.storage.recorder import Recorder

_log = logging.getLogger(__name__)


class Annunciator:
    def __init__(self, site_file: SiteFile, recorder: Recorder, replay: bool) -> None:
        self._belt, self._recorder, self._replay = site_file.name, recorder, replay
        remembered, unannounced = recorder.reader.alarms(self._belt, replay)
        self._board = AlarmBoard(datetime.now(UTC), remembered, site_file.site.alarms.out_of_service)
        self._guard = threading.Lock()
        self._clock_s = 0.0
        self._seen: Mapping[str, Detail] = {}
        self._supervised: Mapping[str, Detail] = {}
        self._unknown: Collection[str] = ()
        self.alarms: tuple[Alarm, ...] = self._board.alarms
        """Those that are not normal, the most urgent first."""
        # A crash can fall between a fault's commit and its alarm's.
        for line in unannounced:
            self.tell(News(line.action, line.text, line.detail))

    @property
    def present(self) -> set[str]:
        return {alarm.rule for alarm in self.alarms if alarm.present}

    def observe(self, holding: Mapping[str, Detail], unknown: Collection[str], elapsed_s: float) -> None:
        """From the inspecting thread, which also keeps the clock."""
        self._seen, self._unknown, self._clock_s = holding, unknown, self._clock_s + elapsed_s
        self._update()

    def supervise(self, holding: Mapping[str, Detail]) -> None:
        """What the inspecting thread cannot know of itself."""
        self._supervised = holding
        self._update()

    def tell(self, news: News) -> None:
        if news.rule:
            self.occur(news.rule, news.detail)

    def occur(self, rule: str, detail: Detail) -> None:
        self._do(lambda now: self._board.occur(rule, detail, self._clock_s, now))

    def acknowledge(self, rule: str, since: datetime | None = None, by: str = "") -> None:
        self._do(lambda now: self._board.acknowledge(rule, now, since, by))

    def silence(self) -> None:
        self._do(self._board.silence)

    def shelve(self, rule: str, hours: float, reason: str) -> None:
        self._do(lambda now: self._board.shelve(rule, hours, reason, now))

    def unshelve(self, rule: str) -> None:
        self._do(lambda now: self._board.unshelve(rule, now))

    def _update(self) -> None:
        self._do(lambda now: self._board.update({**self._seen, **self._supervised}, self._unknown, self._clock_s, now))

    def _do(self, action: Callable[[datetime], None]) -> None:
        with self._guard:
            action(datetime.now(UTC))
            if changes := self._board.take_changes():
                self.alarms = self._board.alarms
                self._recorder.keep(note_alarms, self._belt, self._replay, changes)
        for change in changes:
            if change.action in ("raised", "returned"):
                _log.info(
                    "%s: alarm %s: %s", self._belt, change.action, alarm_text(change.alarm.rule, change.alarm.detail)
                )
