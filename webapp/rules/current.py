"""The rules as they stand. A process keeps them compiled until the database says that they have changed."""

from redaction import Engine, Rule, Rules
from webapp.rules.models import ListedRule, RuleBook, RuleList


def rule_book() -> RuleBook:
    return RuleBook.objects.first() or RuleBook()


def current_rules() -> tuple[RuleBook, Rules]:
    while True:
        book = rule_book()
        lists: dict[str, list[Rule]] = {name: [] for name in RuleList}
        for listed in ListedRule.objects.all():
            lists[listed.list].append(listed.entry.rule)
        # A change between the two queries would give these lists the wrong version.
        if rule_book().version == book.version:
            return book, Rules(lists[RuleList.BLOCK], lists[RuleList.ALLOW], book.strictness, str(book.version))


class CurrentEngine:
    def __init__(self) -> None:
        self._kept: tuple[object, Engine] | None = None

    def of(self, bare: Engine) -> Engine:
        """One query, unless the rules have changed."""
        kept = self._kept
        if kept is None or kept[0] != _identity(bare, rule_book()):
            book, rules = current_rules()
            kept = self._kept = _identity(bare, book), bare.with_rules(rules)
        return kept[1]


def _identity(bare: Engine, book: RuleBook) -> object:
    """After a backup is restored, a number can come round again with other rules."""
    return bare, book.version, book.changed_at
