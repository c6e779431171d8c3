from datetime import timedelta

from webapp.jobs.chores import declare
from webapp.privacy.leftovers import delete_stray_files
from webapp.privacy.retention import delete_expired

declare(delete_expired, every=timedelta(minutes=10))
declare(delete_stray_files, every=timedelta(minutes=10), needs_home=True)
