"""Errors whose message is written for the user, and can be shown as it stands."""


class RephrainError(Exception):
    """The base of every error that names its cause in plain words."""


class ConfigError(RephrainError):
    """A setting or an argument has a value that can't be used."""


class ModelError(RephrainError):
    """A model can't be downloaded, converted or loaded."""


class AbandonedError(RephrainError):
    """Work was stopped because nobody waits for it any more."""


class InputError(RephrainError):
    """A file can't be read as comments or training data, or is past a limit."""
