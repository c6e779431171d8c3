from itertools import pairwise
from xml.etree import ElementTree

import pytest

from annotation.reports.charts import INNER, MARGIN, all_charts
from tests.annotation.ratings_tables import as_csv, declined, figures_of, rated

SVG = "{http://www.w3.org/2000/svg}"


def test_bars_and_points_are_drawn_to_scale():
    charts = all_charts(figures_of(as_csv(rated(1, "a", "555", "555"), rated(2, "a", "112", "555"))))
    bars = list(ElementTree.fromstring(charts["content"]).iter(f"{SVG}rect"))[1:4]
    assert [float(bar.get("width")) / INNER for bar in bars] == pytest.approx([2 / 6, 1 / 6, 3 / 6], abs=0.001)
    [point] = ElementTree.fromstring(charts["success"]).iter(f"{SVG}circle")
    assert float(point.get("cx")) == MARGIN + INNER / 2


def test_a_name_stays_text_and_a_system_may_have_no_ratings():
    figures = figures_of(as_csv(rated(1, "<b>&\x01", "555", "555"), declined(1, "b"), rated(1, "c", "5", "5")))
    for chart in all_charts(figures).values():
        assert {"<b>&\ufffd", "b", "c"} < {text.text for text in ElementTree.fromstring(chart).iter(f"{SVG}text")}


def test_a_long_name_is_given_whole_and_breaks_between_its_words():
    names = [f"facebook/bart_base_paradetox_finetuned_epoch_{number}" for number in (3, 8)]
    for chart in all_charts(figures_of(as_csv(*(rated(1, name, "555", "555") for name in names)))).values():
        texts = [text for text in ElementTree.fromstring(chart).findall(f"{SVG}text") if "_" in text.text]
        assert "".join(text.text for text in texts) == "".join(names)
        assert [text.text[-1] for text in texts] == ["_", "3", "_", "8"]
        assert all(float(lower.get("y")) - float(upper.get("y")) >= 16 for upper, lower in pairwise(texts))
