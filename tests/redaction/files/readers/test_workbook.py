import io
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
import xlsxwriter

from redaction.errors import InputError
from redaction.files import Choices, Limits, open_table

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


PEOPLE = [["id", "name", "town", "since"], [1, "ann", "Leeds", 2019], [2, "bob", "York", 2022]]


@pytest.mark.parametrize("heading", ["Comment text", "Remark"])
def test_a_wider_sheet_is_not_taken_for_the_comments_and_is_named(save, heading):
    path = save("a.xlsx", workbook(People=PEOPLE, Said=[["id", heading], [1, "Late again"]], Hidden=DATA))
    table = open_table(path)
    assert [comment.text for comment in table.comments(heading)] == ["Late again"]
    assert table.reading.left_out == ["the sheets 'People', 'Hidden'"]


def test_a_sheet_is_chosen_by_its_name_or_by_a_column_that_only_it_has(save):
    path = save("a.xlsx", workbook(March=DATA, April=[["text"], ["three"]], Hidden=[["verdict"], ["four"]]))
    for choices, text in [(Choices("april"), "three"), (Choices("Hidden", column="verdict"), "four")]:
        assert [comment.text for comment in open_table(path, choices=choices).comments()] == [text]
    with pytest.raises(InputError, match=r"no sheet 'May'.* 'March', 'April', 'Hidden'"):
        open_table(path, choices=Choices("May"))
    table = open_table(save("b.xlsx", workbook(Data=DATA, People=PEOPLE)))
    assert [comment.text for comment in table.comments("town")] == ["Leeds", "York"]


def test_a_sheet_of_notes_is_not_taken_for_the_comments(read):
    with pytest.raises(InputError, match="several sheets: 'Notes', 'People'"):
        read("a.xlsx", workbook(Notes=[["These were all saved on a Monday."]], People=PEOPLE))


@pytest.mark.parametrize("first", [[1, 2], ["ann", "bob"]])
def test_a_header_need_not_label_the_last_column(read, first):
    rows = [["who", "Remark"], [first[0], "Watch your back", "x"], [first[1], "Thanks", "y"]]
    assert read("a.xlsx", workbook(Data=rows), "Remark") == ["Watch your back", "Thanks"]


def test_a_sheet_with_no_header_loses_no_row_however_far_down_it_starts(read):
    assert read("a.xlsx", workbook(Data=[*[[]] * 50, ["Watch your back"], ["Thanks"]])) == ["Watch your back", "Thanks"]


def with_row(row):
    content = io.BytesIO()
    with ZipFile(io.BytesIO(workbook(Data=DATA))) as original, ZipFile(content, "w", ZIP_DEFLATED) as changed:
        for name in original.namelist():
            changed.writestr(name, original.read(name).replace(b"</sheetData>", f"{row}</sheetData>".encode()))
    return content.getvalue()


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("<row>" + "<c/>" * 2_001 + "</row>", "limit of 2,000 columns"),
        ('<row r="4"><c r="XFD4"/></row>', "limit of 2,000 columns"),
        (
            '<row><c t="inlineStr"><is><t>' + "a" * 3_000_000 + "</t></is></c></row>",
            "cell larger than the limit of 1 MB",
        ),
        ('<row r="2000000"><c/></row>', "limit of 1,048,576 rows"),
    ],
    ids=["many cells", "far cell", "large cell", "far row"],
)
def test_a_workbook_past_a_limit_is_refused_before_it_is_loaded(read, monkeypatch, row, cause):
    content = with_row(row)
    monkeypatch.delattr(openpyxl, "load_workbook")
    with pytest.raises(InputError, match=cause):
        read("a.xlsx", content)


def test_a_row_at_the_limit_on_columns_is_read(read):
    assert read("a.xlsx", with_row("<row>" + "<c/>" * 2_000 + "</row>")) == ["one", "two"]
