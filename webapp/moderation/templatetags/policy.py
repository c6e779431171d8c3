"""What the admin has set, for the cards."""

from django.template import Library

from webapp.moderation.models import Policy

register = Library()


@register.simple_tag
def help_for_authors() -> str:
    return Policy.load().shown_help_text
