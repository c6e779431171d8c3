"""Where webhooks go, and the secret that signs them."""

from webapp.moderation.locking import locked_queue
from webapp.moderation.models import Integrations
from webapp.moderation.webhooks import outbox
from webapp.moderation.webhooks.signing import new_secret


def set_address(url: str) -> None:
    """With no address, later decisions get no webhook, so the unsent ones go too: they could arrive out of date."""
    with locked_queue():
        integrations = Integrations.load()
        integrations.webhook_url, integrations.webhook_secret = url, integrations.webhook_secret or new_secret()
        integrations.save(update_fields=["webhook_url", "webhook_secret"])
        if not url:
            outbox.discard_undelivered()
        outbox.resume()


def replace_secret() -> None:
    integrations = Integrations.load()
    integrations.webhook_secret = new_secret()
    integrations.save(update_fields=["webhook_secret"])
