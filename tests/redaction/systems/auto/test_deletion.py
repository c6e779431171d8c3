import pytest
from redaction.systems.auto.deletion import delete_offence

from redaction.systems.restore import restore
from tests.redaction.marked import marked


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("The [fucking] lift is broken.", "The lift is broken."),
        ("Where the [hell] is it?", "Where is it?"),
        ("It is slow as [shit] today.", "It is slow today."),
        ("Holy [shit], we made it.", "We made it."),
        ("Turn left, you absolute [moron].", "Turn left."),
        ("turn left you [moron]", "turn left"),
        ("Look, [idiot], it is open.", "Look, it is open."),
        ("The remake ([crap]) flopped.", "The remake flopped."),
        ("That [stupid] dog barked.", "That dog barked."),
        ("[Damn], the [damn] lid broke.", "The lid broke."),
    ],
)
def test_deletion_repairs_what_it_cuts(source, expected):
    sentence = marked(source)
    assert restore(sentence, delete_offence(sentence)) == expected


@pytest.mark.parametrize(
    "source", ["The food was [shit].", "He is an [idiot].", "They [fucked] up.", "[Shit].", "That [bitch] took it."]
)
def test_deletion_is_not_offered_where_it_would_leave_a_hole(source):
    assert delete_offence(marked(source)) is None
