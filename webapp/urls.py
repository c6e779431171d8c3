from django.urls import include, path

from webapp.core.health import healthz
from webapp.home import home

urlpatterns = [
    path("", home, name="home"),
    path("healthz", healthz, name="healthz"),
    path("", include("webapp.accounts.urls")),
    path("batches/", include("webapp.batches.urls")),
    path("evaluations/", include("webapp.evaluations.urls")),
    path("", include("annotation.urls")),
]
