"""How a live page says which cards it has: its `shown` parameter lists each as NUMBER.VERSION."""

import re

from django.http import QueryDict

_PAIR = re.compile(r"(\d{1,9})\.(\d{1,9})")


def shown_versions(query: QueryDict, most: int) -> dict[int, int]:
    return {int(number): int(version) for number, version in _PAIR.findall(query.get("shown", ""))[:most]}
