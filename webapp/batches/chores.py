from datetime import timedelta

from webapp.batches.lifecycle import delete_abandoned_drafts
from webapp.jobs.chores import declare

declare(delete_abandoned_drafts, every=timedelta(minutes=10), needs_home=True)
