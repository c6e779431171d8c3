"""Figures as tables and charts, for a page, a terminal or a paper."""
