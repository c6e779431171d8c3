from redaction import Reason
from redaction.systems.auto.second_look import _passages, grave_reasons


def test_a_threat_between_sentences_is_not_tidied_and_passed_on(engine):
    result = engine.rewrite("Nice little shop you have, asshole. It would be a shame if something happened to it.")
    assert (result.reason, result.rewrite) == (Reason.THREAT, None)


def test_ordinary_rudeness_passes(detector):
    comments = detector.analyse(
        ["Nice little shop. The damn card reader never works, though.", "The bus is fucking late."]
    )
    assert grave_reasons(detector.model, comments) == [None, None]


def test_only_the_nearest_sentences_are_read(detector):
    (comment,) = detector.analyse(["One. Two. Three. This damn bus. Five. Six. Seven."])
    assert [" ".join(passage) for passage in _passages(comment)] == ["two . three . this damn bus . five . six ."]
