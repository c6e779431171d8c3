from tests.webapp.api.conftest import coral, forum, receiver, visitor  # noqa: F401
