import io
from datetime import datetime

import openpyxl
import pytest
import xlsxwriter

from redaction.errors import InputError
from redaction.files import Limits, open_table

DATA = [["id", "text"], [1, "one"], [2, "two"]]


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "sheets",
    [
        {"Data": DATA},
        {"Data": [["March export"], [], [None, "id", "Text"], [None, 1, "one"], [], [None, 2, "two"], [" "]]},
        {"Empty": [], "Cover": [["Made by", "the forum"]], "Data": DATA},
        {"Hidden": DATA[:2], "Data": DATA},
    ],
)
def test_the_comments_are_found_wherever_they_lie(read, sheets):
    assert read("a.xlsx", workbook(**sheets)) == ["one", "two"]


def test_other_cells_keep_their_values(save):
    rows = [["text", "likes", "day", "seen"], ["one", 3, datetime(2024, 3, 1), True, "aside"]]
    assert list(open_table(save("a.xlsx", workbook(Data=rows))).rows()) == [
        {"text": "one", "likes": 3, "day": "2024-03-01", "seen": True, "column 5": "aside"}
    ]


def test_a_formula_gives_its_result_or_else_its_text(read):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["text", "one"])
        sheet.write_formula(2, 0, "=UPPER(A2)", value="ONE")
        sheet.write_formula(4, 0, "=rubbish", value="#NAME?")
    assert read("a.xlsx", content.getvalue()) == ["one", "ONE", "=rubbish"]
    assert read("a.xlsx", workbook(Data=[["text"], ["=never worked out"]])) == ["=never worked out"]


def test_rows_that_could_be_a_title_or_comments_are_not_skipped(read):
    rows = [["Author", "Review"], ["bob", "you idiot"], [], ["amy", "content"], ["zoe", "ok"]]
    with pytest.raises(InputError, match="two rows that could be its header"):
        read("a.xlsx", workbook(Data=rows))


def test_comments_on_two_sheets_are_refused_rather_than_half_read(read):
    with pytest.raises(InputError, match="several sheets: 'March', 'April'"):
        read("a.xlsx", workbook(March=DATA, April=DATA))


@pytest.mark.parametrize("content", [b"id,text\n1,one\n", workbook(Data=DATA)[:-200]], ids=["csv", "cut off"])
def test_a_damaged_workbook_is_refused(read, content):
    with pytest.raises(InputError, match="not a readable Excel workbook"):
        read("a.xlsx", content)


def test_a_small_file_that_unpacks_past_the_limit_is_refused(save):
    path = save("a.xlsx", workbook(Data=[["text"], *([f"{n} " + "a" * 30_000] for n in range(40))]))
    with pytest.raises(InputError, match="unpacks to more than the limit of 1 MB"):
        open_table(path, limits=Limits(max_bytes=50_000, max_unpacked_bytes=1024 * 1024))
