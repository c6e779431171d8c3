"""The community's own block and allow lists, and how strict it is."""
