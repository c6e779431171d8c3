from redaction.errors import RephrainError


class StudyError(RephrainError):
    """The study, as it now stands, doesn't allow what was asked."""
