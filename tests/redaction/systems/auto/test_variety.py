from redaction.systems.auto.variety import gist
from redaction.text.tokens import plain_tokens


def gists(source, *rewrites):
    return {gist(plain_tokens(source), plain_tokens(rewrite)) for rewrite in rewrites}


def test_rewrites_that_differ_only_in_filler_are_one():
    assert len(gists("This idiot is damn slow", "This guy is slow", "This man is really slow.")) == 1


def test_rewrites_that_make_another_complaint_are_not():
    assert (
        len(gists("The plan is stupid", "The plan is unwise", "The plan is pointless", "I think the plan is unwise"))
        == 3
    )
