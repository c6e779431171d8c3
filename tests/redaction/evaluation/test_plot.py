from itertools import combinations
from xml.etree import ElementTree

import pytest

from redaction.evaluation.plot import plot
from redaction.evaluation.plot_labels import Box, place_labels
from redaction.evaluation.report import Estimate, Report

METRICS = ("answered", "bleu-self", "gpt2-perplexity")


def report_of(systems):
    estimates = {
        system: {name: Estimate(value, None, None) for name, value in zip(METRICS, values, strict=True)}
        for system, values in systems.items()
    }
    return Report(10, next(iter(systems)), "", dict.fromkeys(METRICS, ""), estimates)


def test_perplexity_is_on_a_log_scale_and_more_content_is_higher():
    svg = ElementTree.fromstring(plot(report_of({"a": (100, 20, 10), "b": (100, 40, 100), "c": (100, 80, 1000)})))
    (ax, ay), (bx, by), (cx, cy) = ((float(dot.get("cx")), float(dot.get("cy"))) for dot in svg.findall(".//{*}circle"))
    assert cx - bx == pytest.approx(bx - ax, abs=0.2)
    assert by - cy == pytest.approx(2 * (ay - by), abs=0.3)
    assert ax < bx
    assert ay > by


def test_a_name_stays_text_and_declining_is_marked():
    svg = ElementTree.fromstring(plot(report_of({"<script>&": (50, 20, 10)}), standalone=False))
    assert "<script>&†" in [text.text for text in svg.findall(".//{*}text")]
    assert not svg.findall(".//{*}script") + svg.findall(".//{*}style")


def test_a_system_that_never_answered_is_not_plotted():
    assert plot(report_of({"silent": (0, 0, None)})) is None


@pytest.mark.parametrize("spot", [(300, 200), (595, 5)])
def test_the_labels_of_twelve_systems_on_one_spot_stay_apart_and_in_the_frame(spot):
    boxes = place_labels([(f"cross-aligned {number}", *spot) for number in range(12)], Box(0, 0, 600, 350))
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(min(box) >= 0 and box.right <= 600 and box.bottom <= 350 for box in boxes)


def test_long_names_are_numbered_and_given_whole_under_the_plot():
    names = [f"bart-base-paradetox-finetuned-epoch-{number}" for number in (3, 8)]
    svg = ElementTree.fromstring(plot(report_of({names[0]: (100, 20, 10), "b": (100, 9, 9), names[1]: (50, 40, 100)})))
    assert [label.findtext("{*}text") for label in svg.findall("{*}g[@class='label']")] == ["[1]", "b", "[2]†"]
    key = svg.findall("{*}text")[-4:]
    assert [text.text for text in key] == ["[1]", names[0], "[2]", names[1]]
    assert float(key[-1].get("y")) < float(svg.get("height"))
