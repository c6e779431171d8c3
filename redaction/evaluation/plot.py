"""Content against fluency, as SVG: a point for each system, with its intervals."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from redaction import svg
from redaction.evaluation.names import wrapped
from redaction.evaluation.plot_labels import NEAREST, Box, place_labels
from redaction.evaluation.plot_scales import Scale
from redaction.evaluation.report import Estimate, Report
from redaction.evaluation.table import ANSWERS_ONLY, declines, figure
from redaction.metrics.base import Aspect
from redaction.metrics.registry import METRICS

NEEDS = "The plot needs a content metric, a perplexity, and a system that answered."
_WIDTH, _HEIGHT = 680, 420
_FRAME = Box(66, 26, _WIDTH - 24, _HEIGHT - 54)
_LABEL_CHARS = 24
_KEY_LINE, _KEY_INDENT = 18, 34


@dataclass(frozen=True)
class _Axis:
    scale: Scale
    start: float
    end: float

    def at(self, value: float) -> float:
        return self.start + self.scale.share(value) * (self.end - self.start)


def plotted_metrics(names: list[str]) -> tuple[str, str] | None:
    """The first content metric and the first perplexity, if there are both."""
    first = {METRICS[name].aspect: name for name in reversed(names)}
    return (first[Aspect.CONTENT], first[Aspect.FLUENCY]) if {Aspect.CONTENT, Aspect.FLUENCY} <= set(first) else None


def plot(report: Report, *, standalone: bool = True) -> str | None:
    """None if there is nothing to plot. Unless it is standalone, dark colours are left to the page around it."""
    if not (metrics := plotted_metrics(list(report.metrics))):
        return None
    content, fluency = metrics
    points = {
        system: (across, up)
        for system, estimates in report.systems.items()
        if (across := _extent(estimates[fluency])) and (up := _extent(estimates[content]))
    }
    if not points:
        return None
    x = _Axis(
        Scale.around([end for ends, _ in points.values() for end in ends], is_log=True), _FRAME.left, _FRAME.right
    )
    y = _Axis(
        Scale.around([end for _, ends in points.values() for end in ends], is_log=False), _FRAME.bottom, _FRAME.top
    )
    long_names = [system for system in points if len(system) > _LABEL_CHARS]
    numbers = {system: f"[{number}]" for number, system in enumerate(long_names, start=1)}
    centres = [
        (numbers.get(system, system) + ANSWERS_ONLY * declines(report, system), x.at(across[0]), y.at(up[0]))
        for system, (across, up) in points.items()
    ]
    parts = [svg.DARK * standalone, *_grid(x, y), *_titles(METRICS[fluency].title, METRICS[content].title)]
    for system, (across, up) in points.items():
        scores = ", ".join(f"{METRICS[name].title} {figure(report, system, name).value}" for name in metrics)
        parts.append(_point(f"{system}: {scores}", list(map(x.at, across)), list(map(y.at, up))))
    if any(declines(report, system) for system in points):
        parts.append(svg.text(f"{ANSWERS_ONLY} declined some comments", _FRAME.right, _FRAME.top - 10, "end"))
    parts += map(_placed_label, centres, place_labels(centres, _FRAME))
    name = f"{METRICS[content].title} against {METRICS[fluency].title}, for each system"
    key = _key(numbers)
    return svg.document(name, _WIDTH, _HEIGHT + _KEY_LINE * len(key) + 8 * bool(key), [*parts, *key])


def _extent(estimate: Estimate) -> tuple[float, float, float] | None:
    """The value, and the two ends of its interval."""
    if estimate.value is None:
        return None
    return (estimate.value, *(estimate.interval or (estimate.value, estimate.value)))


def _key(numbers: dict[str, str]) -> list[str]:
    """Lines under the plot, for the names that are too long to stand beside their points."""
    lines: list[str] = []
    for system, number in numbers.items():
        for place, words in enumerate(wrapped(system, _FRAME.right - _FRAME.left - _KEY_INDENT)):
            y = _HEIGHT + _KEY_LINE * (len(lines) + 1) - 4
            mark = svg.text(number, _FRAME.left, y, "start") * (place == 0)
            lines.append(mark + svg.text(words, _FRAME.left + _KEY_INDENT, y, "start"))
    return lines


def _grid(x: _Axis, y: _Axis) -> Iterator[str]:
    for tick in x.scale.ticks():
        yield svg.line(x.at(tick), _FRAME.top, x.at(tick), _FRAME.bottom, opacity=0.12)
        yield svg.text(f"{tick:,g}", x.at(tick), _FRAME.bottom + 18, "middle")
    for tick in y.scale.ticks():
        yield svg.line(_FRAME.left, y.at(tick), _FRAME.right, y.at(tick), opacity=0.12)
        yield svg.text(f"{tick:g}", _FRAME.left - 8, y.at(tick) + 4, "end")
    yield svg.line(_FRAME.left, _FRAME.bottom, _FRAME.right, _FRAME.bottom, opacity=0.6)
    yield svg.line(_FRAME.left, _FRAME.top, _FRAME.left, _FRAME.bottom, opacity=0.6)


def _titles(fluency: str, content: str) -> Iterator[str]:
    yield svg.text(f"← more fluent · {fluency}, log scale", (_FRAME.left + _FRAME.right) / 2, _HEIGHT - 12, "middle")
    upright = svg.text(f"{content} · more content kept →", -(_FRAME.top + _FRAME.bottom) / 2, 18, "middle")
    yield f'<g transform="rotate(-90)">{upright}</g>'


def _point(title: str, across: list[float], up: list[float]) -> str:
    (x, left, right), (y, bottom, top) = across, up
    return (
        f'<g class="system" color="{svg.ACCENT}">{svg.title(title)}'
        f"{svg.line(left, y, right, y, opacity=0.55)}{svg.line(x, bottom, x, top, opacity=0.55)}"
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4.5" fill="currentColor"/></g>'
    )


def _placed_label(centre: tuple[str, float, float], box: Box) -> str:
    label, x, y = centre
    edge = box.nearest_to(x, y)
    leader = svg.line(x, y, *edge, opacity=0.45) if math.dist((x, y), edge) > NEAREST + 1 else ""
    # The box is wider than its text, which keeps to the side that faces the point.
    anchor, start = ("end", box.right) if box.right < x else ("start", box.left) if box.left > x else ("middle", x)
    return f'<g class="label">{leader}{svg.text(label, start, box.bottom - 4, anchor)}</g>'
