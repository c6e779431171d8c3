"""Comparing systems by automatic metrics, as work for the workers."""
