from annotation.pool import PoolItem, draw_sample, gather

POOL = [PoolItem(str(number), f"Source {number}", {"a": "Output"}) for number in range(200)]


def test_the_sample_depends_on_the_seed_and_not_on_the_order():
    sample = draw_sample(POOL, 20, seed=1)
    assert len({item.name for item in sample}) == 20
    assert draw_sample(POOL[::-1], 20, seed=1) == sample[::-1]
    assert draw_sample(POOL, 20, seed=2) != sample


def test_a_small_pool_is_taken_whole():
    assert draw_sample(POOL[:3], 100, seed=1) == POOL[:3]


def test_a_repeated_source_is_one_item_and_a_blank_output_is_a_decline():
    answers = [("Damn bus", "a", "Bus"), ("Damn bus", "b", " "), ("Damn bus ", "a", "Coach")]
    assert gather(answers) == [PoolItem("1", "Damn bus", {"a": "Bus", "b": None})]
