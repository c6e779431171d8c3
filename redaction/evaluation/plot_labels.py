"""Finding each point's label a place where it covers no point and no other label."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from redaction.evaluation.names import text_width
from redaction.svg import FONT_SIZE

NEAREST = 9
_POINT_RADIUS = 6
_DISTANCES = range(NEAREST, 400, 10)
# Corners first, because a point's intervals run along its sides.
_DIRECTIONS = [(1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1)]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def nearest_to(self, x: float, y: float) -> tuple[float, float]:
        return min(max(x, self.left), self.right), min(max(y, self.top), self.bottom)


def place_labels(points: Sequence[tuple[str, float, float]], frame: Box) -> list[Box]:
    """For each label and its point, the nearest free box within the frame."""
    taken = [Box(x - _POINT_RADIUS, y - _POINT_RADIUS, x + _POINT_RADIUS, y + _POINT_RADIUS) for _, x, y in points]
    for label, x, y in points:
        taken.append(min(_places(label, x, y, frame), key=lambda box: sum(map(box.overlaps, taken))))
    return taken[len(points) :]


def _places(label: str, x: float, y: float, frame: Box) -> Iterator[Box]:
    width, height = text_width(label), FONT_SIZE + 3
    for distance in _DISTANCES:
        for across, down in _DIRECTIONS:
            reach = distance / math.hypot(across, down)
            left = x + across * reach + (across - 1) * width / 2
            top = y + down * reach + (down - 1) * height / 2
            if frame.left <= left <= frame.right - width and frame.top <= top <= frame.bottom - height:
                yield Box(left, top, left + width, top + height)
