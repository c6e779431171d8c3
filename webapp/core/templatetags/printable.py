import re

from django.template import Library

register = Library()

_UNPRINTABLE = re.compile("[\0\ud800-\udfff]")


@register.filter(is_safe=True)
def printable(text: str) -> str:
    """Swaps what a page can't carry for U+FFFD, one for one, so that offsets still hold."""
    return _UNPRINTABLE.sub("\ufffd", text)
