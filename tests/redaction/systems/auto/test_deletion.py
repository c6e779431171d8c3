import pytest

from redaction.detection.analysis import Analysis
from redaction.systems.auto.proposers.deletion import Deletion
from tests.redaction.marked import marked


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("The [fucking] lift is broken.", "The lift is broken."),
        ("Turn left, you absolute [moron].", "Turn left."),
        ("turn left you [moron]", "turn left"),
        ("Look, [idiot], it is open.", "Look, it is open."),
        ("The remake ([crap]) flopped.", "The remake flopped."),
        ("It is a [damn] outrage.", "It is an outrage."),
        ("[Damn], the [damn] lid broke.", "The lid broke."),
        ("It is un-[fucking]-believable.", "It is unbelievable."),
    ],
)
def test_deletion_repairs_what_it_cuts(source, expected):
    sentence = marked(source)
    (offer,) = Deletion().propose([Analysis(sentence.comment, [sentence])])
    assert offer.wordings == [expected]
