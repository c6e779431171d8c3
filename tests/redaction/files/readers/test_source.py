import gzip
import random

import pytest

from redaction.errors import InputError
from redaction.files.readers.source import SAMPLE_BYTES

COMMENTS = ["The café’s naïve “service” was poor", "It costs £5 – too much"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_the_usual_encodings_give_the_same_text(read, encoding):
    assert read("a.txt", "\n".join(COMMENTS).encode(encoding)) == COMMENTS


@pytest.mark.parametrize(
    "comment",
    ["😀", "Jerk-n-Browse™", "a\0b", "\x1b[31mred", "Z̴̢̛a̶l̷g̸o̵ fυ¢к 日本語", "$#!† ƒ***", "<meta charset=cp1252> é"],
)
def test_odd_characters_are_not_taken_for_another_encoding(read, comment):
    assert read("a.txt", comment) == [comment]


def test_a_lone_surrogate_is_marked_and_spoils_no_other_comment(read):
    first, *others = read("a.txt", "\n".join(["cut \ud83d", *COMMENTS]).encode(errors="surrogatepass"))
    assert first.startswith("cut \ufffd")
    assert others == COMMENTS


def test_utf_8_with_a_bad_byte_near_its_start_is_read_as_windows_1252(read):
    assert read("a.txt", b"bad \xff\n" + "café".encode()) == ["bad ÿ", "cafÃ©"]


def test_a_character_that_straddles_the_end_of_the_sample_is_kept(read):
    comments = ["word " * (SAMPLE_BYTES // 5 - 1), "😀" * 5]
    assert read("a.txt", "\n".join(comments)) == comments


@pytest.mark.parametrize(
    "content", [bytes(500), random.Random(0).randbytes(4_000), gzip.compress(b"one\n" * 99)], ids=["nul", "noise", "gz"]
)
@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.json", "a.jsonl"])
def test_a_binary_file_is_refused(read, name, content):
    with pytest.raises(InputError, match="not a text file"):
        read(name, content)
