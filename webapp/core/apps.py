from django.apps import AppConfig
from django.core import checks

from webapp.core import searching
from webapp.core.safety import deploy_check


class CoreConfig(AppConfig):
    name = "webapp.core"

    def ready(self) -> None:
        checks.register(deploy_check, checks.Tags.security, deploy=True)
        searching.install()
