"""Sending decisions back to the forum."""
