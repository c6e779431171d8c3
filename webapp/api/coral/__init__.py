"""Answering Coral, which asks about each comment before it is published."""
