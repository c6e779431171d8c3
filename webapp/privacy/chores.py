from datetime import timedelta

from webapp.jobs.chores import declare
from webapp.privacy.retention import delete_expired

declare(delete_expired, every=timedelta(minutes=10))
