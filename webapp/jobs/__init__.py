"""Turning pending comments into results. The database row is the truth; a thread or a broker only wakes workers."""
