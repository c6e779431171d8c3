from django.urls import path

from webapp.status import views

monitor_patterns = [
    path("healthz", views.healthz, name="healthz"),
    path("readyz", views.readyz, name="readyz"),
    path("metrics", views.metrics, name="metrics"),
]
urlpatterns = [*monitor_patterns, path("status/", views.status, name="status")]
