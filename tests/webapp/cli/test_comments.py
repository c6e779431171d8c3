"""`check` and `rewrite` as a user runs them, with the real models."""

import json
import os
import signal
import subprocess

import pytest

RUDE = "This damn bus is late again"
CIVIL = "Thanks for the timetable."


def results(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_lists_and_the_strictness_are_followed(rephrain, tmp_path):
    (tmp_path / "block.csv").write_text("acme,the supplier\n")
    (tmp_path / "allow.csv").write_text("idiot\n")
    options = ["--block", "block.csv", "--allow", "allow.csv", "--strictness", "allow-swearing", "-f", "jsonl"]
    done = rephrain("rewrite", "-", *options, stdin=f"Ask acme for one\nI felt like an idiot\n{RUDE}\n")
    blocked, allowed, swearing = results(done)
    assert (blocked["rewrite"], blocked["spans"][0]["source"]) == ("Ask the supplier for one", "site rule")
    assert allowed["status"] == swearing["status"] == "clean"
    assert list(blocked["made_with"]) == ["rules", "models"]


def test_rewrite_gives_one_line_for_each_comment_in_order(rephrain, tmp_path):
    texts = [RUDE, "", "cut \ud83d and \0", "a" * 40_001, CIVIL]
    lines = [json.dumps({"text": text}) for text in texts]
    (tmp_path / "in.jsonl").write_text("\n".join([*lines[:2], '{"text": "cut off', *lines[2:]]))

    done = rephrain("rewrite", "in.jsonl", "--format", "jsonl")

    rude, empty, broken, odd, long, civil = results(done)
    assert [result["text"] for result in (rude, empty, odd, long, civil)] == texts
    assert rude["status"] == "rewritten"
    assert "damn" not in rude["rewrite"]
    assert (empty["status"], civil["status"], long["reason"]) == ("clean", "clean", "too_long")
    assert (broken["status"], broken["reason"], broken["offensive"]) == ("needs_human", "failed", None)
    assert "line 3 is not valid JSON" in done.stderr


@pytest.mark.parametrize("name", ["check", "rewrite"])
def test_the_closing_count_keeps_another_language_apart_from_the_clean(rephrain, name):
    done = rephrain(name, "-", stdin=f"{CIVIL}\nJe ne suis pas du tout d'accord avec ce que vous avez écrit hier.\n")
    assert "2 comments: 1 clean, 1 not English." in done.stderr


def test_check_reads_a_column_of_standard_input_without_importing_django(rephrain):
    done = rephrain(
        *["check", "-", "--input-format", "csv", "--column", "review", "--format", "jsonl"],
        stdin=f"id;Review\n1;{RUDE}\n2;{CIVIL}\n3\n",
        env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"},
    )

    rude, civil, short = results(done)
    assert list(rude) == ["text", "offensive", "score", "spans", "reason", "notes", "probabilities", "scornful"]
    assert [RUDE[span["start"] : span["end"]] for span in rude["spans"]] == ["damn"]
    assert civil["offensive"] is False
    assert (short["offensive"], short["score"], short["reason"]) == (None, None, "failed")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert "django" not in imported


@pytest.fixture
def endless_check(command):
    """A run that has given its first result, on input that never ends."""
    with (
        subprocess.Popen(["yes", CIVIL], stdout=subprocess.PIPE) as source,
        subprocess.Popen(
            [command, "check", "-", "--format", "jsonl"],
            stdin=source.stdout,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            # A test run in the background would hand down its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
    ):
        try:
            assert json.loads(process.stdout.readline())["text"] == CIVIL
            yield process
        finally:
            process.kill()
            source.kill()


def test_a_closed_pipe_ends_the_run_quietly(endless_check):
    endless_check.stdout.close()
    assert endless_check.wait(timeout=300) == 1
    assert b"BrokenPipe" not in endless_check.stderr.read()


def test_ctrl_c_ends_the_run_quietly(endless_check):
    endless_check.send_signal(signal.SIGINT)
    _, messages = endless_check.communicate(timeout=300)
    assert endless_check.returncode == 130
    assert b"Traceback" not in messages


def test_a_guess_about_a_list_is_told(rephrain, tmp_path):
    lists = {"split.csv": "acme\nno,thanks\n", "whole.csv": "well, well, damn\nidiot\n", "plain.txt": "oh, acme\n"}
    for name, content in (lists | {"export.csv": "muppet,amateur,false\n"}).items():
        (tmp_path / name).write_text(content)
    options = ["--block", "split.csv", "--block", "plain.txt", "--block", "export.csv", "--allow", "whole.csv"]
    done = rephrain("check", "-", *options, "-f", "jsonl", stdin=CIVIL)
    assert len(results(done)) == 1
    advice = "A header, such as word,replacement, makes columns."
    assert [line for line in done.stderr.splitlines() if ".csv" in line or ".txt" in line] == [
        "split.csv: With no header, split into a word and its replacement: line 2.",
        "plain.txt: With no header, read whole, as one rule: line 1. " + advice,
        "whole.csv: With no header, read whole, as one rule: line 1. " + advice,
    ]
