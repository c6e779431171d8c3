from django.urls import include, path

from webapp.api import v1
from webapp.api.views import keys

urlpatterns = [
    path("api-keys/", keys.api_keys, name="api_keys"),
    path("api-keys/<int:key_id>/revoke/", keys.revoke_api_key, name="revoke_api_key"),
    path(v1.PREFIX, include(v1.url_patterns())),
]
