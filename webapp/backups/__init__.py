"""Backups of the whole database, which restore in either mode and in any later release."""
