"""Results drawn into a copy of a picture, for files. The window draws its own as vectors."""

import cv2

from inference.types import Array, FrameResult, Point

FOUND, TRUTH = (30, 170, 255), (90, 220, 90)


def draw_result(picture: Array, result: FrameResult, colour: tuple[int, int, int] = FOUND) -> Array:
    drawn, thickness = picture.copy(), max(1, picture.shape[1] // 320)
    for line in (result.edges.left, result.edges.right) if result.edges else ():
        cv2.line(drawn, _pixel(line.top), _pixel(line.bottom), colour, thickness, cv2.LINE_AA)
    for found in result.detections:
        left, top = _pixel(found.box_xyxy[:2])
        cv2.rectangle(drawn, (left, top), _pixel(found.box_xyxy[2:]), colour, thickness)
        text = found.label if found.score == 1 else f"{found.label} {found.score:.2f}"
        cv2.putText(
            drawn, text, (left, max(12 * thickness, top - 4)), 0, 0.4 * thickness, colour, thickness, cv2.LINE_AA
        )
    return drawn


def _pixel(point: Point) -> tuple[int, int]:
    return round(point[0]), round(point[1])
