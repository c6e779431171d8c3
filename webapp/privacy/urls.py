from django.urls import path

from webapp.privacy import views

urlpatterns = [
    path("privacy/", views.privacy, name="privacy"),
    path("privacy/retention/", views.set_retention, name="set_retention"),
    path("privacy/delete/", views.delete_comments, name="delete_comments"),
]
