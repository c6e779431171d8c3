import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from webapp.core.database import migrate
from webapp.privacy.deletion import OUT_OF_REACH, plan_deletion
from webapp.privacy.subjects import Basis, Subject


class Command(BaseCommand):
    help = "Shows what is stored of a comment or an author and, with --yes, deletes it everywhere."

    def add_arguments(self, parser: CommandParser) -> None:
        named = parser.add_mutually_exclusive_group(required=True)
        named.add_argument("--forum-id", help="The comment's id on the forum.")
        named.add_argument("--author-id", help="The author's id on the forum.")
        named.add_argument("--text", help="The comment's exact text, or - to read it from standard input.")
        parser.add_argument("--yes", action="store_true", help="Delete it. This can't be undone.")

    def handle(self, *args: str, **options: Any) -> None:
        basis = next(basis for basis in Basis if options[basis] is not None)
        value = (sys.stdin.read() if options["text"] == "-" else options[basis]).strip()
        if not value:
            raise CommandError("The id or text to look for is empty.")
        migrate()
        plan = plan_deletion(Subject(basis, value))
        for label, count in plan.lines:
            self.stdout.write(f"{label}: {count:,}")
        for caveat in plan.caveats:
            self.stdout.write(caveat)
        self.stdout.write("\n  ".join(["Out of reach:", *OUT_OF_REACH]))
        if not plan.lines:
            self.stdout.write("Nothing stored matches that.")
        elif options["yes"]:
            plan.carry_out("the command line")
            self.stdout.write("Deleted.")
        else:
            self.stdout.write("Nothing was deleted. Add --yes to delete these.")
