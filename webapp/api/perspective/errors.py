"""Refusals in Google's envelope, in the words that Perspective's clients look for."""

from typing import Any

from django.http import JsonResponse
from ninja.errors import HttpError

from webapp.api.errors import TryLaterError

STATUSES = {
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    405: "UNIMPLEMENTED",
    429: "RESOURCE_EXHAUSTED",
    500: "INTERNAL",
    503: "UNAVAILABLE",
}


class InvalidArgumentError(HttpError):
    def __init__(self, message: str, error_type: str = "INVALID_REQUEST", **more: Any) -> None:
        super().__init__(400, message)
        self.detail = {"@type": "type.googleapis.com/google.commentanalyzer.v1alpha1.Error", "errorType": error_type}
        self.detail |= more


class InvalidKeyError(InvalidArgumentError):
    def __init__(self) -> None:
        super().__init__("API key not valid. Please pass a valid API key.")
        self.detail = {"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": "API_KEY_INVALID"}


def google_error(refusal: HttpError) -> JsonResponse:
    code = refusal.status_code
    error: dict[str, Any] = {"code": code, "message": refusal.message, "status": STATUSES.get(code, "INVALID_ARGUMENT")}
    if isinstance(refusal, InvalidArgumentError):
        error["details"] = [refusal.detail]
    headers = {"Retry-After": str(refusal.seconds)} if isinstance(refusal, TryLaterError) else {}
    return JsonResponse({"error": error}, status=code, headers=headers)
