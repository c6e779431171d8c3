"""Comparing systems on the same comments, by automatic metrics."""
