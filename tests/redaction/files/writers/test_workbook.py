import openpyxl
import pytest

from redaction.files import open_table


@pytest.mark.parametrize(
    "text", ["=1+1", "{=1+1}", "007", "https://example.org", " a\0b\x1b\r\n ", "<r>a & b</r>", "_x0041_", "\uffff"]
)
def test_text_stays_text_and_reads_back_unchanged(export, text):
    path = export("xlsx", ["text"], [{"text": text}])
    assert openpyxl.load_workbook(path).active["A2"].data_type == "s"
    assert list(open_table(path).rows()) == [{"text": text}]


def test_numbers_stay_numbers_unless_excel_would_round_them(export):
    row = {"text": "\ud83d", "likes": 3, "score": 0.5, "seen": False, "id": 1234567890123456789, "none": None}
    assert list(open_table(export("xlsx", list(row), [row])).rows()) == [
        row | {"text": "\\ud83d", "id": "1234567890123456789"}
    ]


@pytest.mark.parametrize("text", ["a" * 40_000, "😀" * 20_000], ids=["letters", "emoji"])
def test_text_too_long_for_a_cell_goes_on_in_the_next_column(export, text):
    path = export("xlsx", ["text", "id"], [{"text": "short", "id": 1}, {"text": text, "id": 2}])
    short, long = open_table(path).rows()
    assert short == {"text": "short", "text (part 2)": None, "id": 1}
    assert long["text"] + long["text (part 2)"] == text
    assert len(long["text"].encode("utf-16-le")) <= 2 * 32_767
