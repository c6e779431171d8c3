"""A community's own rules, which override the word list and the model."""
