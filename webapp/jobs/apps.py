from django.apps import AppConfig

from redaction.models.runtime import expect_many_callers


class JobsConfig(AppConfig):
    name = "webapp.jobs"

    def ready(self) -> None:
        expect_many_callers()
