"""Comments that came in together, their results, and what moderators decided."""
