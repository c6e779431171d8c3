from django.urls import path

from webapp.llm import views

urlpatterns = [path("language-model/", views.language_model, name="language_model")]
