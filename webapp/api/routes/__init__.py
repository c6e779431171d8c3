"""The routes of `/api/v1`, and what they take and give."""
