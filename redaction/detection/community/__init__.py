"""The last step of detection: a community's own rules."""
