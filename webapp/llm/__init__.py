"""The community's own language model, as the admin sets it."""
