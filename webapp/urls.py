from django.urls import include, path

from webapp.home import home

handler500 = "webapp.status.outage.server_error"

urlpatterns = [
    path("", home, name="home"),
    path("", include("webapp.accounts.urls")),
    path("batches/", include("webapp.batches.urls")),
    path("evaluations/", include("webapp.evaluations.urls")),
    path("rules/", include("webapp.rules.urls")),
    path("", include("webapp.api.urls")),
    path("", include("webapp.llm.urls")),
    path("", include("webapp.moderation.urls")),
    path("", include("webapp.privacy.urls")),
    path("", include("webapp.status.urls")),
    path("", include("annotation.urls")),
]
