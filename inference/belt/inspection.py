"""Looks at the rubber often enough to see each spot several times, and follows what it finds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from inference.belt.chain import Mark
from inference.belt.number_watch import NumberWatch
from inference.belt.plane import FLAT_WIDTH
from inference.belt.tracks import Sighting, Track, Tracker
from inference.belt.view import Surface
from inference.pictures import is_masked
from inference.settings import Settings
from inference.types import SPLICE, Array, Box, Detection, Evidence, Motion
from inference.vision.damage import DamageFinder
from inference.vision.numbers import NumberFinder

_LOOKS_PER_SPOT = 3
_LOOKS_WHEN_HURRIED = 2.12
"""Just over the two that confirm a damage, and that the coverage figure asks for."""
_RUNNING_EVERY_S, _STOPPED_EVERY_S = 0.27, 1.0
_URGENT_EVERY_S = 0.07
_LONG_ENOUGH_TO_TELL = 0.04
_SURE = 0.6
_CONFIRMING = 1.3
"""Times the threshold: a shift has a hundred thousand looks, so one of a pass must be this good."""
_MOST_CANDIDATES = 10


@dataclass
class Findings:
    marks: list[Mark] = field(default_factory=list)
    """Numbers that have left the view."""
    growing: list[Track] = field(default_factory=list)
    """Confirmed damage or splices, still in view, of which there is news."""
    finished: list[Track] = field(default_factory=list)


class Inspection:
    def __init__(
        self,
        damage: DamageFinder,
        numbers: NumberFinder | None,
        keys: Iterator[int],
        settings: Settings,
    ) -> None:
        self._masks, self._line_scan = settings.camera.masks, settings.camera.line_scan
        # Where travel is known without the picture, one clear sighting may be all there is.
        self._seen_once = self._line_scan or bool(settings.belt.speed_m_s)
        self._damage_finder = damage
        self._damage, self._splices = Tracker(keys), Tracker(keys, across_matters=False)
        self._numbers = NumberWatch(numbers, keys, self._seen_once) if numbers else None
        self._last: Surface | None = None
        self._last_for_numbers: Surface | None = None
        self._moved = self._step = 0.0
        self._proposed: list[Detection] = []
        self._shown: list[Sighting] = []
        self._shown_numbers: list[Sighting] = []
        self._reported: dict[int, float] = {}

    @property
    def reach(self) -> float:
        """How far the odometer may go before rubber gets by unseen, or seen too seldom to be confirmed."""
        last = self._last
        return last.foot.moved + last.plane.length / (1 if self._seen_once else 2) if last else 0.0

    def update(
        self,
        surface: Surface,
        motion: Motion,
        may_show_number: Callable[[Surface, bool], bool],
        objects_xyxy: list[Box],
        hurried_step: float | None,
    ) -> Findings:
        """What lies within the box of a foreign object is not the belt's damage.

        While frames are dropped, `hurried_step` is the travel until the next one, and looks are spared.
        """
        self._step, self._moved = hurried_step or surface.foot.moved - self._moved, surface.foot.moved
        looks = _LOOKS_WHEN_HURRIED if hurried_step else _LOOKS_PER_SPOT
        is_due = self._is_due(self._last, surface, looks, self._damage_pause_s(surface, motion))
        findings = self.leave(*surface.stretch) if is_due else Findings()
        # A number that has been seen once needs further readings before it leaves.
        if (
            (numbers := self._numbers)
            and (is_due or numbers.wants_another_look)
            and self._is_due(self._last_for_numbers, surface, 2 * _LOOKS_PER_SPOT, _STOPPED_EVERY_S)
        ):
            self._shown_numbers = numbers.look(
                surface, lambda seen: self._is_on_belt(seen, surface), may_show_number(surface, bool(hurried_step))
            )
            self._last_for_numbers = surface
        if not is_due:
            return findings
        self._shown = []
        # Only a belt known to have moved can show that a single sighting is not dirt on the lens.
        travel = abs(surface.foot.along - self._last.foot.along) if self._last else 0.0
        moved = travel >= _LONG_ENOUGH_TO_TELL
        one_look_only = self._seen_once and moved and (motion is Motion.UNKNOWN or self._line_scan)
        before, self._proposed = self._proposed, self._damage_finder.propose(surface.flat)[:_MOST_CANDIDATES]
        for found in self._proposed:
            x, y = np.reshape(surface.picture_box(surface.sighting(found)), (2, 2)).mean(axis=0)
            is_object = any(x0 < x < x1 and y0 < y < y1 for x0, y0, x1, y1 in objects_xyxy)
            if not is_object and not any(_is_a_patch_of_light(found, earlier, travel) for earlier in before):
                self._follow(found, surface, one_look_only)
        for track in self._damage.tracks + self._splices.tracks:
            length = track.reach[1] - track.reach[0]
            if track.confirmed and length > self._reported.get(track.key, 0):
                self._reported[track.key] = _next_reported_length(length)
                findings.growing.append(track)
        self._last = surface
        return findings

    def leave(self, near: float = np.inf, far: float = -np.inf) -> Findings:
        """Closes whatever lies outside that stretch of rubber; by default, everything."""
        gone = self._damage.leave(near, far) + self._splices.leave(near, far)
        findings = Findings(finished=[track for track in gone if track.confirmed])
        for track in gone:
            self._reported.pop(track.key, None)
        findings.marks = self._numbers.leave(near, far) if self._numbers else []
        return findings

    def overlays(self, surface: Surface) -> tuple[tuple[Detection, ...], tuple[Detection, ...]]:
        """The last look's damage and numbers, moved to where that rubber is in this picture."""
        near, far = surface.stretch
        damage, numbers = (
            tuple(
                Detection(seen.label, seen.score, surface.picture_box(seen))
                for seen in shown
                if seen.far > near and seen.near < far
            )
            for shown in (self._shown, self._shown_numbers)
        )
        return damage, numbers

    def _is_due(self, last: Surface | None, surface: Surface, looks: float, pause_s: float) -> bool:
        """Whether, to look at each spot so often, the next frame would be too late."""
        if last is None or self._line_scan:
            return True
        moved, elapsed_s = surface.foot.moved - last.foot.moved, abs(surface.foot.time_s - last.foot.time_s)
        return moved + self._step > 1.05 * surface.plane.length / looks or elapsed_s >= pause_s

    def _damage_pause_s(self, surface: Surface, motion: Motion) -> float:
        """What is unconfirmed, or may be the start of a rip, must not wait."""
        if not (last := self._last) or motion is Motion.STOPPED:
            return _STOPPED_EVERY_S
        arriving = any(seen.cut and seen.label == "tear" and seen.far - seen.near < 1.2 for seen in self._shown)
        doubtful = any(not track.confirmed and track.sightings[-1].foot == last.foot for track in self._damage.tracks)
        moved = surface.foot.moved - last.foot.moved > 1.5 * _LONG_ENOUGH_TO_TELL
        return _URGENT_EVERY_S if (arriving or doubtful) and moved else _RUNNING_EVERY_S

    def _follow(self, found: Detection, surface: Surface, one_look_only: bool) -> None:
        seen = surface.sighting(found)
        tracker = self._splices if seen.label == SPLICE else self._damage
        known = tracker.match(seen)
        continues = known is not None and known.confirmed and _resembles(seen, known.sightings[-1])
        # An even rip looks the same from frame to frame, but it was seen to arrive.
        if not (continues and seen.cut) and not self._is_on_belt(seen, surface):
            return
        if any(_covers(number, seen) for number in self._shown_numbers):
            return
        # The second opinion is slow, and what is already sure needs none.
        score = (
            known.best_score
            if known and continues and known.best_score >= _SURE
            else self._damage_finder.judged(surface.fine, found, zoom=2).score
        )
        # With neither end in view, and not seen to arrive, a line is likelier a streak than a rip.
        endless = not continues and seen.far - seen.near > 0.85 * surface.plane.length
        if score < (_SURE if endless else self._damage_finder.threshold):
            return
        seen = replace(seen, score=score)
        self._shown.append(seen)
        track = tracker.add(seen)
        is_clear = track.best_score >= _CONFIRMING * self._damage_finder.threshold
        track.confirmed |= (is_clear and len(track.sightings) >= 2) or (one_look_only and score >= _SURE)
        # The nearer half of the view shows the most detail.
        worth = found.score * (0.3 if seen.cut else 1) / (1 + seen.near - surface.stretch[0])
        if worth > track.evidence_worth:
            track.evidence, track.evidence_worth = Evidence(surface.picture, surface.picture_box(seen)), worth

    def _is_on_belt(self, seen: Sighting, surface: Surface) -> bool:
        """False for what is masked, and for what stayed in its place while the belt moved: dirt, shadows, text."""
        if self._masks and is_masked(surface.picture_box(seen), surface.picture.shape, self._masks):
            return False
        last = self._last
        if last is None or last.grey.shape != surface.grey.shape:
            return True
        travel = surface.foot.along - last.foot.along
        if abs(travel) < _LONG_ENOUGH_TO_TELL:
            return True
        left, top, right, bottom = surface.flat_box(seen)
        lanes = [view.grey[:, max(0, left - 4) : right + 4].astype(np.float32) for view in (surface, last)]
        # Along a rip the lamp's falling off outweighs all else, and it does stay in its place.
        if bottom - top > max(FLAT_WIDTH / 2, 4 * (right - left)):
            lanes = [lane / (lane.mean(axis=1, keepdims=True) + 1) for lane in lanes]
        in_place, carried = (
            _likeness(lanes[0], lanes[1], top - 4, bottom + 4, shift) for shift in (0, round(travel * FLAT_WIDTH))
        )
        return in_place < max(0.6, carried)


def _next_reported_length(length: float) -> float:
    """In belt widths. Steps are small up to the length of a rip, which must not wait, and large beyond."""
    return length + (0.1 if length < 2 else 1)


def _resembles(seen: Sighting, earlier: Sighting) -> bool:
    """Of about the same size, so that a weak box that only touches a damage cannot stretch it."""
    wider, longer = (
        (seen.right - seen.left) / (earlier.right - earlier.left),
        (seen.far - seen.near) / (earlier.far - earlier.near),
    )
    return wider < 2.5 and (earlier.cut or longer < 1.6)


def _is_a_patch_of_light(found: Detection, earlier: Detection, travel: float) -> bool:
    """A broad box that kept its place in the view while the rubber's grain went through it. A rip is narrow."""
    (x0, y0, x1, y1), earlier_xyxy = np.divide([found.box_xyxy, earlier.box_xyxy], FLAT_WIDTH)
    shift = np.abs(earlier_xyxy - (x0, y0, x1, y1)).max()
    # Over a travel longer than the box, another damage may have come to the same place.
    return bool(x1 - x0 > 0.5 and shift < 0.3 * travel and travel < y1 - y0)


def _covers(number: Sighting, seen: Sighting) -> bool:
    middle, centre = (seen.left + seen.right) / 2, (seen.near + seen.far) / 2
    small = seen.far - seen.near < 2 * (number.far - number.near) and seen.right - seen.left < 2 * (
        number.right - number.left
    )
    return (
        small
        and number.score > 0.9
        and number.label.strip("1") != ""
        and number.left < middle < number.right
        and number.near < centre < number.far
    )


def _likeness(now: Array, before: Array, top: int, bottom: int, shift: int) -> float:
    """How well those rows match the ones that lay `shift` rows higher, leaving out the streaks that all rows share."""
    top, bottom = max(top, 0, shift), min(bottom, len(now), len(now) + shift)
    if bottom - top < 6:
        return 0.0
    patches = [patch - patch.mean(axis=0) for patch in (now[top:bottom], before[top - shift : bottom - shift])]
    first, second = (cv2.blur(patch, (3, 3)).ravel() for patch in patches)
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-6))
