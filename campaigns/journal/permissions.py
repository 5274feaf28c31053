"""Who may write a note, a recap or a pin, and who may change one."""

from django.core.exceptions import PermissionDenied

from campaigns.access.models import Seat
from campaigns.journal.models import Writing


def check_writer(writer: Seat) -> None:
    if not writer.may_order:
        raise PermissionDenied("A read-only seat writes nothing.")


def check_referee(writer: Seat) -> None:
    check_writer(writer)
    if not writer.is_referee:
        raise PermissionDenied("Only a referee writes a recap.")


def check_editor(editor: Seat, writing: Writing) -> None:
    check_writer(editor)
    if not editor.is_referee and writing.author_id != editor.pk:
        raise PermissionDenied(f"Only {writing.by}, who wrote it, or a referee may change it.")
