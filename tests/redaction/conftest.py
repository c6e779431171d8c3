import pytest

from redaction import Config
from redaction.detection.detector import Detector
from redaction.detection.lexicon import shipped_lexicon
from redaction.detection.model import SpanModel


@pytest.fixture(scope="session")
def detector():
    return Detector(shipped_lexicon(), SpanModel(Config.from_env()))
