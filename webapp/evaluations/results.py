"""A report, laid out for its page."""

from typing import Any

from django.utils.safestring import mark_safe

from redaction.evaluation import table
from redaction.evaluation.plot import plot
from redaction.evaluation.report import Report
from redaction.metrics.registry import METRICS


def results_context(report: Report) -> dict[str, Any]:
    drawing = plot(report, standalone=False)
    return {
        "metrics": [
            {"heading": table.heading(name), "explanation": METRICS[name].explanation, "signature": signature}
            for name, signature in report.metrics.items()
        ],
        "rows": [
            {
                "system": system,
                "cells": [(table.figure(report, system, name), estimate) for name, estimate in estimates.items()],
            }
            for system, estimates in report.systems.items()
        ],
        "notes": table.notes(report),
        # The plot escapes the systems' names itself.
        "plot": drawing and mark_safe(drawing),
    }
