"""Charts as SVG. Each is narrow enough for a phone, and for one column of a paper."""

from collections.abc import Iterator
from itertools import accumulate

from annotation.reports import wording
from annotation.scales import SCORES, SUCCESS
from annotation.statistics.figures import Figures
from redaction import svg
from redaction.evaluation.names import wrapped

WIDTH, MARGIN = 340, 10
INNER = WIDTH - 2 * MARGIN
TOP, ROW, BAR, FOOT = 30, 46, 20, 50
LABEL_WIDTH, LINE = INNER - 80, 16
LEAST_WIDTH_FOR_A_NUMBER = 14
# Brown to green through grey, which colour-blind readers can tell apart, each with an ink that shows on it.
SHADES = (("#8c510a", "#fff"), ("#dfc27d", "#000"), ("#d9dcdb", "#000"), ("#80cdc1", "#000"), ("#01665e", "#fff"))


def success_chart(figures: Figures) -> str:
    parts, spoken = [], []
    for top, (name, system) in zip(_bar_tops(figures), figures.systems.items(), strict=True):
        rate, interval = system.estimates[SUCCESS]
        spoken.append(f"{name} {wording.value(SUCCESS, rate)}")
        parts += _row_label(top, name, wording.value(SUCCESS, rate))
        y = top + BAR / 2
        parts.append(svg.line(MARGIN, y, MARGIN + INNER, y, opacity=0.2))
        if rate is not None and interval:
            x, left, right = (MARGIN + INNER * share for share in (rate, *interval))
            parts.append(
                f'<g class="system" color="{svg.ACCENT}" stroke-width="3">{svg.line(left, y, right, y, opacity=0.7)}'
                f'<circle cx="{x:.1f}" cy="{y:.1f}" r="5" fill="currentColor"/></g>'
            )
    for share, anchor in ((0, "start"), (0.25, "middle"), (0.5, "middle"), (0.75, "middle"), (1, "end")):
        x, y = MARGIN + INNER * share, _bottom(figures)
        parts += [svg.line(x, y, x, y + 5, opacity=0.6), svg.text(f"{share:.0%}", x, y + 19, anchor)]
    return _chart(figures, "Success rate, with 95% interval", spoken, parts)


def distribution_chart(figures: Figures, question: str) -> str:
    parts, spoken = [], []
    for top, (name, system) in zip(_bar_tops(figures), figures.systems.items(), strict=True):
        counts = system.distributions[question]
        spoken.append(f"{name} {', '.join(map(str, counts))}")
        parts += _row_label(top, name, f"mean {wording.value(question, system.estimates[question].value)}")
        parts += _stacked_bar(counts, top)
    parts += _stacked_bar([1] * len(SCORES), _bottom(figures) + 6, width=110)
    parts.append(svg.text("Share of ratings at each score", MARGIN + 118, _bottom(figures) + 21, "start"))
    return _chart(figures, f"{wording.TITLES[question]} ratings from 1 to 5", spoken, parts)


def all_charts(figures: Figures) -> dict[str, str]:
    distributions = {question: distribution_chart(figures, question) for question in figures.questions}
    return {SUCCESS: success_chart(figures), **distributions}


def _chart(figures: Figures, heading: str, spoken: list[str], parts: list[str]) -> str:
    top = f'<g font-weight="600">{svg.text(heading, MARGIN, 18, "start")}</g>'
    foot = svg.text(f"Rated by {wording.who_judged(figures)}", MARGIN, _bottom(figures) + FOOT - 6, "start")
    height = _bottom(figures) + FOOT
    return svg.document(f"{heading}: {'; '.join(spoken)}", WIDTH, height, [top, *parts, f'<g opacity="0.8">{foot}</g>'])


def _row_label(bar_top: int, name: str, figure: str) -> list[str]:
    lines, y = wrapped(name, LABEL_WIDTH), bar_top - 5
    label = (svg.text(line, MARGIN, y - LINE * (len(lines) - n), "start") for n, line in enumerate(lines, start=1))
    return [*label, svg.text(figure, WIDTH - MARGIN, y, "end")]


def _stacked_bar(counts: list[int], y: int, width: int = INNER) -> Iterator[str]:
    x = float(MARGIN)
    for score, count, (fill, ink) in zip(SCORES, counts, SHADES, strict=True):
        if count:
            length = width * count / sum(counts)
            number = svg.text(str(score), x + length / 2, y + 15, "middle") * (length >= LEAST_WIDTH_FOR_A_NUMBER)
            bar = f'<rect x="{x:.1f}" y="{y}" width="{length:.1f}" height="{BAR}" fill="{fill}"/>'
            yield f'<g fill="{ink}">{bar}{number}</g>'
            x += length


def _bar_tops(figures: Figures) -> list[int]:
    return [TOP + end - ROW + BAR for end in accumulate(_row_heights(figures))]


def _bottom(figures: Figures) -> int:
    return TOP + sum(_row_heights(figures))


def _row_heights(figures: Figures) -> list[int]:
    return [ROW + LINE * (len(wrapped(name, LABEL_WIDTH)) - 1) for name in figures.systems]
