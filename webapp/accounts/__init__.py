"""People, their roles, and the links that let them in."""
