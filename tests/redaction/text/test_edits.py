from redaction.text.edits import Edit, edited, real_edits, with_articles


def test_only_changes_at_the_offence_are_real():
    source = "u dont need teh old manual to see this is crap".split()
    rewrite = "you don't need the old manual to see this is bad .".split()
    assert real_edits(source, rewrite, {10}) == [Edit(10, 11, ("bad",))]


def test_both_parts_of_a_phrasal_verb_change():
    source = "it pissed my brother off".split()
    edits = real_edits(source, "it annoyed my brother".split(), {1})
    assert edited(source, edits) == "it annoyed my brother".split()


def test_a_rewrite_that_leaves_the_offence_has_no_real_edit():
    assert real_edits("this is crap".split(), "that is crap".split(), {2}) == []


def test_articles_follow_the_new_next_word():
    source = "a damn owl and an idiotic plan".split()
    edits = with_articles(source, [Edit(1, 2), Edit(5, 6, ("useless",))])
    assert edited(source, edits) == "an owl and a useless plan".split()
