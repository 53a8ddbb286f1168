"""The commissioning record: how a site was set up."""

from collections.abc import Iterable
from datetime import UTC, datetime

from app.reports.wording import local_time
from app.reports.work_sheet import Entry, Sheet
from app.site import SiteFile
from inference.belt.centring import Step
from inference.drawing import draw_result
from inference.pictures import at_most, encode_picture
from inference.types import Edges, FrameResult, Line
from inference.words import tr


def commissioning_sheet(draft: SiteFile, source_name: str, checks: Iterable[str], errors: dict[Step, float]) -> Sheet:
    site, unknown = draft.site, tr("not given")
    belt, layout = site.belt, site.belt.layout()

    def line(name: str, value: object, unit: str = "") -> str:
        shown = f"{value:g} {unit}" if isinstance(value, float) else value
        return f"{name}: {unknown if value is None else shown}"

    def picture(name: str, left: Line, right: Line) -> bytes:
        return encode_picture(at_most(draw_result(draft.pictures[name], FrameResult(Edges(left, right))), 1280))

    entries = [
        Entry(
            tr("Camera"),
            (
                source_name,
                line(tr("Turn"), float(site.camera.turn_deg), "°"),
                line(tr("Masked areas"), len(site.camera.masks)),
            ),
        ),
        Entry(tr("Picture quality"), tuple(checks) or (tr("Not checked."),)),
    ]
    if calibration := site.calibration:
        names = {
            Step.LEVEL: (tr("Level"), "°", 1),
            Step.TURN: (tr("Turn"), "°", 1),
            Step.SLIDE: (tr("Slide"), tr("% of the belt's width"), 100),
        }
        left = [
            line(names[step][0], round(error * names[step][2], 2), names[step][1]) for step, error in errors.items()
        ]
        centre = calibration.centre_line
        entries.append(
            Entry(
                tr("Centring"),
                (line(tr("Calibration"), calibration.version), *left),
                picture(calibration.picture, centre, centre),
            )
        )
    else:
        entries.append(Entry(tr("Centring"), (tr("Not done: off-track counts from the picture's middle column."),)))
    if lesson := next(reversed(site.taught), None):
        entries.append(
            Entry(
                tr("Edges"),
                (line(tr("Taught pictures"), len(site.taught)),),
                picture(lesson.picture, Line(*lesson.left), Line(*lesson.right)),
            )
        )
    else:
        entries.append(Entry(tr("Edges"), (tr("Not taught."),)))
    numbers = f"{layout.gaps[0][0]} … {layout.gaps[-1][0]} ({len(layout.gaps)})" if layout and belt.numbered else None
    facts = [
        line(tr("Width"), belt.width_mm, "mm"),
        line(tr("Numbers"), numbers),
        line(tr("Loop length"), layout.length_m if layout else None, "m"),
    ]
    entries.append(Entry(tr("Belt"), (*facts, line(tr("Repair station"), belt.repair_station_m, "m"))))
    scale, unit = (belt.width_mm / 100, "mm") if belt.width_mm else (1, "%")
    warning, trip = (round(percent * scale, 1) for percent in site.offtrack.percents(belt.width_mm))
    entries.append(Entry(tr("Off-track limits"), (line(tr("Warning"), warning, unit), line(tr("Trip"), trip, unit))))
    return Sheet(tr("Commissioning record: {name}").format(name=draft.name), local_time(datetime.now(UTC)), entries)
