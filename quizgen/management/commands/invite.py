from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser

from quizgen.accounts import invitations


class Command(BaseCommand):
    help = "Invite teachers to the server, and print each one's link."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("emails", nargs="+", metavar="EMAIL")

    def handle(self, *args: Any, emails: list[str], **options: Any) -> None:
        if not settings.SERVER_MODE:
            raise CommandError("Invitations are for a server. Set QUIZGEN_URL.")
        refused = []
        for email in emails:
            try:
                invitation = invitations.invite(email)
            except ValidationError as error:
                refused.append(f"{email} was not invited: {' '.join(error.messages)}")
                continue
            outcome = "emailed" if invitations.send(invitation) else "not emailed"
            self.stdout.write(f"{invitation.email}\t{outcome}\t{invitations.link(invitation)}")
        if refused:
            raise CommandError("\n".join(refused))
