from datetime import timedelta

from webapp.jobs.chores import declare
from webapp.moderation.ranking import rank_all
from webapp.moderation.webhooks.outbox import deliver_due

declare(deliver_due, every=timedelta(seconds=2))
declare(rank_all, every=timedelta(seconds=5))
