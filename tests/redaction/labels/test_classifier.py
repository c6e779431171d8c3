import pytest

from redaction import Config, ModelError
from redaction.labels.classifier import Classifier


def test_the_shipped_classifier_tells_swearing_from_plain_talk():
    classifier = Classifier(Config().classifier)
    assert classifier.flags("This FUCKING bus is late again")
    assert not classifier.flags("This bus is late again")
    assert not classifier.flags("")


def test_a_folder_with_no_classifier_is_named(tmp_path):
    with pytest.raises(ModelError, match=tmp_path.name):
        Classifier(tmp_path)
