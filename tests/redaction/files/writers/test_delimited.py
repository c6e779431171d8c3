import codecs
import csv

import pytest


def cells(path):
    with path.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.reader(lines))


def test_excel_is_told_the_encoding_and_text_is_kept(export):
    path = export("csv", ["id", "text"], [{"id": -5, "text": 'é, "a\0b"\r\nc'}, {"text": "\ud83d alone"}])
    assert path.read_bytes().startswith(codecs.BOM_UTF8)
    assert cells(path) == [["id", "text"], ["-5", 'é, "a\0b"\r\nc'], ["", "\\ud83d alone"]]


@pytest.mark.parametrize("formula", ["=1+1", "+A1", "-1+1", "@SUM(A1)", "\t=1", " =1"])
def test_formulas_stay_text_in_cells_and_in_the_header(export, formula):
    assert cells(export("csv", [formula], [{formula: formula}])) == [[f"'{formula}"], [f"'{formula}"]]
