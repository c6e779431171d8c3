import pytest
from hypothesis import given
from hypothesis import strategies as st

from redaction.errors import InputError
from redaction.files.columns import choose_column, find_text_column, unique_names


@pytest.mark.parametrize(
    ("columns", "found"),
    [(["id", "Body"], "Body"), (["content", "TEXT"], "TEXT"), (["id", "comment_count"], None)],
)
def test_the_text_column_is_found_by_name_in_any_case(columns, found):
    assert find_text_column(columns) == found


def test_a_chosen_column_matches_exactly_before_it_matches_in_any_case():
    assert choose_column(["Review", "review"], "review", "a.csv") == "review"
    assert choose_column(["Review", "text"], "REVIEW", "a.csv") == "Review"


@pytest.mark.parametrize(("wanted", "cause"), [(None, "no text column"), ("review", "no column 'review'")])
def test_a_missing_column_is_reported_with_those_that_exist(wanted, cause):
    with pytest.raises(InputError, match=f"a.csv has {cause}.*'id', 'remark'"):
        choose_column(["id", "remark"], wanted, "a.csv")


def test_blank_and_repeated_names_are_told_apart():
    assert unique_names(["", " text ", "text"]) == ["column 1", "text", "text (2)"]


@given(st.lists(st.sampled_from(["", "a", "a (2)", "column 1", "column 2"])))
def test_every_column_gets_a_name_of_its_own(header):
    assert len(set(unique_names(header))) == len(header)
