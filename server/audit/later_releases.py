"""A later release can add a format, a house rule or a kind of draft without changing an archive's version."""

from msgspec import Struct, ValidationError, convert

from domain.limited.draft import DraftRules
from server.model.tournament_facts import Plan
from server.trust.statements import Signed
from server.trust.tape import parse


class _AnyAnnouncement(Struct):
    plan: dict[str, object]


class _AnyCommitment(Struct):
    rules: dict[str, object] | None = None


def has_unknown_plan(line: bytes) -> bool:
    return not _is_known(parse(line, _AnyAnnouncement, "line 1 of the log").plan, Plan)


def has_unknown_draft(commitment: Signed) -> bool:
    return not _is_known(parse(commitment.text, _AnyCommitment, "the commitment").rules or {}, DraftRules)


def _is_known(fields: dict[str, object], kind: type[Struct]) -> bool:
    try:
        convert(fields, kind)
    except ValidationError:
        return False
    return True
