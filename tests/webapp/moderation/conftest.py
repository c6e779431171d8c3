import pytest

from tests.webapp.api.conftest import forum, visitor  # noqa: F401
from tests.webapp.moderation.factories import CORAL_SECRET
from tests.webapp.moderation.receiver import webhook_receiver
from webapp.moderation.models import ONLY_ROW, Integrations
from webapp.moderation.webhooks.address import set_address


@pytest.fixture
def receiver(db):
    """Running, and set as the address for webhooks."""
    with webhook_receiver() as server:
        set_address(server.url)
        yield server


@pytest.fixture
def coral(db):
    Integrations.objects.update_or_create(pk=ONLY_ROW, defaults={"coral_secrets": [CORAL_SECRET]})
