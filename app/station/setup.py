"""The set-up wizard's logic. Each step gives a new draft of the site; nothing is saved until the end."""

from dataclasses import dataclass

import numpy as np

from app.site import SiteFile
from inference.belt.centring import FrameMarks
from inference.belt.offtrack import measure_offtrack
from inference.errors import InputError
from inference.settings import Calibration, TaughtEdges
from inference.types import Array, Edges
from inference.vision.models import Models
from inference.vision.quality import Quality
from inference.vision.taught import TaughtFinder
from inference.words import tr

MOST_LESSONS = 4
_MOST_BLUR_MM = 5.0


@dataclass(frozen=True)
class Check:
    name: str
    value: str
    good: bool | None
    """None where it could not be measured."""
    advice: str = ""


def with_mounting(draft: SiteFile, **camera: object) -> SiteFile:
    """What was marked in the picture does not survive a turn of it."""
    changed = draft.changed(camera=camera)
    if changed.site.camera.turn_deg == draft.site.camera.turn_deg:
        return changed
    return changed.changed(calibration=None, taught=(), camera={"masks": ()})


def with_calibration(draft: SiteFile, saved: SiteFile, picture: Array, marks: FrameMarks) -> SiteFile:
    """The marks stay as they are, which compensates for whatever error the camera still has."""
    draft, name = draft.with_picture("calibration", picture)
    near, far = np.round(marks.midpoints, 1).tolist()
    version = saved.site.calibration.version + 1 if saved.site.calibration else 1
    calibration = Calibration(version=version, picture=name, near=near, far=far)
    # Lessons from the old viewpoint would pull the edges towards where they used to be.
    return draft.changed(calibration=calibration, taught=())


def with_lesson(draft: SiteFile, picture: Array, edges: Edges) -> SiteFile:
    height, width = picture.shape[:2]
    lines = edges.left, edges.right
    if any(line.bottom[1] - line.top[1] < 0.1 * height for line in lines):
        raise InputError(
            tr("each edge must span a tenth of the picture's height; if the belt runs sideways, set camera.turn_deg")
        )
    if any(
        not (-width < x < 2 * width and -height < y < 2 * height) for line in lines for x, y in (line.top, line.bottom)
    ):
        raise InputError(
            tr("an edge lies far outside the picture, which is {width} by {height} pixels").format(
                width=width, height=height
            )
        )
    if edges.width_at(edges.rows[1]) < 0.05 * width or edges.width_at(sum(edges.rows) / 2) <= 0:
        raise InputError(tr("the left edge must lie to the left of the right one, with the belt between them"))
    draft, name = draft.with_picture("edges", picture)
    left, right = (np.round([line.top, line.bottom], 1).tolist() for line in lines)
    earlier = [lesson for lesson in draft.site.taught if lesson.picture != name]
    return draft.changed(taught=(*earlier, TaughtEdges(picture=name, left=left, right=right))[-MOST_LESSONS:])


def with_limits(draft: SiteFile, warning_percent: float, trip_percent: float) -> SiteFile:
    """Kept in millimetres where the belt's width is known."""
    if width_mm := draft.site.belt.width_mm:
        return draft.changed(
            offtrack={
                "warning_mm": round(warning_percent * width_mm / 100, 1),
                "trip_mm": round(trip_percent * width_mm / 100, 1),
            }
        )
    return draft.changed(
        offtrack={
            "warning_mm": None,
            "trip_mm": None,
            "warning_percent": round(warning_percent, 2),
            "trip_percent": round(trip_percent, 2),
        }
    )


def limit_from_picture(draft: SiteFile, picture: Array) -> float:
    """The off-track of an upright picture, in percent of the belt's width."""
    site = draft.site
    if site.calibration and picture.shape != draft.pictures[site.calibration.picture].shape:
        raise InputError(tr("that picture is not the size of this camera's"))
    edges = TaughtFinder(Models(**draft.model_folders()).edges, site.taught, draft.site_pictures.taught).find(picture)
    centre_line = site.calibration.centre_line if site.calibration else None
    reading = edges and measure_offtrack(
        edges, picture.shape[1], site.offtrack.reference_row * len(picture), None, centre_line
    )
    if not reading:
        raise InputError(tr("no belt was found in that picture"))
    if abs(reading.percent) < 1:
        raise InputError(tr("the belt runs true in that picture"))
    return abs(reading.percent)


def _within(value: float | None, limit: float) -> bool | None:
    return None if value is None else bool(value <= limit)


def picture_checks(quality: Quality, exposure_us: float | None, speed_m_s: float | None) -> list[Check]:
    unknown, softness, clipped = tr("unknown"), quality.softness_px, max(quality.white_share, quality.black_share)
    blur_mm = exposure_us * speed_m_s / 1000 if exposure_us and speed_m_s else None
    blur_advice = tr("Give the exposure time and the belt's speed.")
    if blur_mm and speed_m_s:
        blur_advice = tr("Shorten the exposure to {us:.0f} µs, and add light.").format(
            us=1000 * _MOST_BLUR_MM / speed_m_s
        )
    return [
        Check(
            tr("Sharpness"),
            unknown if softness is None else tr("steps {px:.1f} px wide").format(px=softness),
            _within(softness, 2),
            tr("Focus on the near belt, and clean the lens."),
        ),
        Check(
            tr("Brightness"),
            f"{quality.brightness:.0f} / 255",
            35 <= quality.brightness <= 210,
            tr("Add light before adding gain.") if quality.brightness < 35 else tr("Shorten the exposure."),
        ),
        Check(
            tr("Clipping"),
            f"{clipped:.1%}",
            clipped < 0.02,
            tr("Aim the lamp so that it does not reflect into the lens.")
            if quality.white_share > quality.black_share
            else tr("Light the belt more evenly."),
        ),
        Check(
            tr("Motion blur"),
            unknown if blur_mm is None else f"{blur_mm:.1f} mm",
            _within(blur_mm, _MOST_BLUR_MM),
            blur_advice,
        ),
        Check(
            tr("Detail"),
            unknown if quality.mm_per_px is None else tr("{mm:.1f} mm a pixel").format(mm=quality.mm_per_px),
            _within(quality.mm_per_px, 4),
            tr("Move closer, or zoom in.") if quality.mm_per_px else tr("Needs the belt in view, and its width."),
        ),
    ]
