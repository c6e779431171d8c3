import pytest

from tests.annotation.ratings_tables import declined, rated, summary_of


def test_a_worked_example():
    system = summary_of(
        rated(1, "a", "345", "444", civility="555"),  # Both means are exactly 4.
        rated(2, "a", "443", "555", civility="555"),  # Content falls just short.
        rated(3, "a", "555", "555", civility="111", output="This is shit"),
        rated(4, "a", "555", "555", civility="221"),  # An insult with no listed word.
        rated(5, "a", "11", "11", civility="11"),  # A rating is missing.
        declined(6, "a"),
    )["systems"]["a"]
    assert (system["items"], system["declined"], system["incomplete"]) == (5, 1, 1)
    assert (system["content"], system["grammar"]) == pytest.approx((53 / 12, 57 / 12))
    assert (system["accuracy"], system["success"], system["strict_success"]) == (3 / 5, 2 / 5, 1 / 5)
    assert system["distributions"]["content"] == [0, 0, 2, 3, 7]


def test_the_papers_best_row_has_its_known_interval():
    system = summary_of(*(rated(n, "rges", "444" if n < 46 else "333", "444") for n in range(100)))["systems"]["rges"]
    assert (system["success"], system["success_ci"]) == (0.46, pytest.approx([0.366, 0.557], abs=0.001))
    assert "strict_success" not in system


def test_a_system_with_nothing_complete_has_no_figures():
    system = summary_of(rated(1, "a", "55", "55"))["systems"]["a"]
    assert (system["items"], system["content"], system["success"], system["success_ci"]) == (0, None, None, None)


def test_systems_are_compared_on_the_items_that_both_have():
    first = [rated(n, "a", "555", "555") for n in range(8)]
    second = [*(rated(n, "b", "333", "555") for n in range(6)), declined(6, "b")]
    [comparison] = summary_of(*first, *second)["comparisons"]
    assert comparison["systems"] == ["a", "b"]
    assert comparison["success"] == pytest.approx({"items": 7, "difference": 1, "p": 2 / 128, "p_holm": 2 / 128})
    assert comparison["content"] == {"items": 6, "difference": 2, "p": 2 / 64, "p_holm": 2 / 64}
    assert comparison["grammar"]["p"] == 1


def test_a_shared_output_counts_for_each_system_and_once_for_agreement():
    own = [rated(1, "a", "125", "555", output="Same"), rated(2, "a", "445", "345")]
    shared = summary_of(*own, rated(1, "b", "125", "555", output="Same"))
    assert shared["alpha"] == summary_of(*own)["alpha"]
    assert shared["systems"]["b"]["content"] == 8 / 3
    assert [(each["item"], each["systems"]) for each in shared["disagreements"]] == [("1", ["a", "b"]), ("2", ["a"])]


def test_the_same_text_rated_apart_stays_apart():
    systems = summary_of(rated(1, "a", "555", "555", output="Same"), rated(1, "b", "111", "555", output="Same"))[
        "systems"
    ]
    assert (systems["a"]["success"], systems["b"]["success"]) == (1, 0)
