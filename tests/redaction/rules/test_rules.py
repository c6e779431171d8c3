import pytest

from redaction import ConfigError, Rule, Rules


def test_a_rule_is_tidied():
    assert Rule("  bad \t **idea ", " poor  plan ") == Rule("bad *idea", "poor plan")


@pytest.mark.parametrize("pattern", ["", " ", "*", "* *", "*-*", "\u200b", "a" * 101, "nul\0", "half\ud83d"], ids=ascii)
def test_a_rule_that_cannot_work_is_refused(pattern):
    with pytest.raises(ConfigError):
        Rule(pattern)


def test_one_string_is_not_taken_for_a_list_of_letters():
    with pytest.raises(ConfigError, match="list of rules"):
        Rules(block="acme")


def test_an_unknown_strictness_is_refused():
    with pytest.raises(ConfigError, match="strict, standard, allow-swearing"):
        Rules(strictness="lax")


def test_the_version_follows_the_content_and_not_the_order():
    assert Rules(["a", "b"]).version == Rules([Rule("b"), "a"]).version
    others = [Rules(["a"]), Rules(allow=["a"]), Rules([Rule("a", "b")]), Rules(["a"], strictness="strict")]
    assert len({rules.version for rules in others}) == 4
