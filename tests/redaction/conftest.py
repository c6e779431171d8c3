import pytest

from redaction import Config, ModelError
from redaction.detection.detector import Detector
from redaction.detection.lexicon import shipped_lexicon
from redaction.detection.model import SpanModel
from redaction.systems.tran import lucene_index


@pytest.fixture(scope="session")
def detector():
    return Detector(shipped_lexicon(), SpanModel(Config.from_env()))


@pytest.fixture(scope="session")
def lucene():
    try:
        lucene_index._bridge()
    except ModelError as error:
        pytest.skip(str(error))
