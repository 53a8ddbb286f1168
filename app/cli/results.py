"""Results as JSON fields, in the pixels of the input picture."""

from typing import Any

from app.site import SiteFile
from app.station.snapshot import Snapshot
from inference.pictures import turned_point
from inference.types import Detection, FrameResult


def in_input_pixels(result: FrameResult, turned_shape: tuple[int, ...], turn_deg: int) -> FrameResult:
    return result.mapped(lambda point: turned_point(point, turned_shape, -turn_deg)) if turn_deg else result


def edge_fields(result: FrameResult) -> dict[str, Any]:
    edges = result.edges
    lines = {"left": edges and edges.left, "right": edges and edges.right}
    fields: dict[str, Any] = {
        side: line and [[round(value, 2) for value in point] for point in (line.top, line.bottom)]
        for side, line in lines.items()
    }
    fields |= {f"{side}_slope": line and _rounded(line.slope, 4) for side, line in lines.items()}
    return fields | {"confidence": edges and round(edges.confidence, 3)}


def detection_fields(found: Detection, name: str = "label") -> dict[str, Any]:
    return {name: found.label, "score": round(found.score, 4), "box": [round(value, 1) for value in found.box_xyxy]}


def frame_fields(site_file: SiteFile, snapshot: Snapshot) -> dict[str, Any]:
    frame, offtrack, position = snapshot.frame, snapshot.result.offtrack, snapshot.position
    assert frame is not None
    result = in_input_pixels(snapshot.result, frame.picture.shape, site_file.site.camera.turn_deg)
    return {
        "belt": site_file.name,
        "frame": frame.index,
        "time_s": round(frame.time_s, 4),
        **edge_fields(result),
        "offtrack_px": offtrack and _rounded(offtrack.offset_px, 2),
        "offtrack_percent": offtrack and _rounded(offtrack.percent, 2),
        "offtrack_mm": offtrack and _rounded(offtrack.offset_mm, 1),
        "offtrack_level": result.offtrack_level,
        "calibration_valid": result.calibration_valid,
        "motion": result.motion,
        "speed_m_s": _rounded(result.speed_m_s, 3),
        "detections": [detection_fields(found) for found in result.detections],
        "numbers": [detection_fields(found, "text") for found in result.numbers],
        "number": position and position.number,
        "offset_m": position and _rounded(position.offset_m, 3),
        "valid": snapshot.valid,
        "picture_problem": result.sight,
        "coverage": _rounded(snapshot.coverage, 3),
    } | ({} if result.tiles is None else {"coil": result.coil, "tiles": result.tiles.astype(int).tolist()})


def _rounded(value: float | None, decimals: int) -> float | None:
    return None if value is None else round(float(value), decimals)
