"""Calling the API through Django's test client."""

import json

from django.test import Client

FORUM = "https://forum.example.org"
RUDE = "This damn bus is late again"
CIVIL = "This bus is late again"


class Caller:
    def __init__(self, token, **headers):
        self.token = token
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}", **headers})

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def post(self, path, body="", **options):
        content = body if isinstance(body, str | bytes) else json.dumps(body)
        return self.client.post(f"/api/v1/{path}", content, "application/json", **options)


def refusal(response):
    """The status and code of an answer, which must have the one shape."""
    ((name, error),) = response.json().items()
    assert (name, set(error)) == ("error", {"code", "message"})
    return response.status_code, error["code"]
