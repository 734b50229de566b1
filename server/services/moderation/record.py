"""Reading the moderators' record."""

from server.model import moderation as acts
from server.model.profile import Profile
from server.protocol import moderation as wire
from server.store.store import Store
from server.system.time import now, utc
from server.work.slices import Steps

PAGE = 50
MOST_BANS_SHOWN = 200
_SHORT_ID = 8


def who(store: Store, player: str | None) -> Steps[str]:
    """Names can change and need not be unique, so the start of the id goes with them."""
    if player is None:
        return "The operator"
    profile = yield from store.reading(Profile, player)
    name = "Erased player" if profile and profile.erased else (profile and profile.name) or "A guest"
    return f"{name} ({player[:_SHORT_ID]})"


def status(store: Store, before: int | None = None) -> Steps[wire.ModerationStatus]:
    record, at = store.caught_up(store.moderation), now()
    end = len(record.acts) if before is None else min(before, len(record.acts))
    start = max(end - PAGE, 0)
    bans = sorted((ban for ban in record.bans.values() if ban.until > at), key=lambda ban: -ban.at)[:MOST_BANS_SHOWN]
    invitations = tuple(
        wire.ShownInvitation(digest, left, issued.until)
        for digest, issued in record.invitations.items()
        if (left := record.uses_left(digest, at))
    )
    shown, lines = [], []
    for ban in bans:
        shown.append(wire.ShownBan(ban.target, (yield from _target(store, ban)), ban.until, ban.reason))
    for act in reversed(record.acts[start:end]):
        lines.append((yield from recorded(store, act)))
    return wire.ModerationStatus(record.invitation_only, tuple(shown), invitations, tuple(lines), start or None)


def recorded(store: Store, act: acts.Act) -> Steps[wire.RecordedAct]:
    return wire.RecordedAct(act.at, (yield from who(store, act.by)), (yield from _wording(store, act)))


def _target(store: Store, act: acts.Banned | acts.BanLifted) -> Steps[str]:
    return act.target if act.is_address else (yield from who(store, act.target))


def _wording(store: Store, act: acts.Act) -> Steps[str]:
    match act:
        case acts.Appointed():
            return f"made {(yield from who(store, act.player))} a moderator"
        case acts.Dismissed():
            return f"dismissed {(yield from who(store, act.player))} as a moderator"
        case acts.Banned():
            return f"banned {(yield from _target(store, act))} until {utc(act.until)}: {act.reason}"
        case acts.BanLifted():
            return f"lifted the ban of {(yield from _target(store, act))}"
        case acts.TableClosed():
            return f"closed table {act.table}: {act.reason}"
        case acts.ReportSettled():
            return f"closed report {act.report[:_SHORT_ID]}: {act.note}"
        case acts.AccessSet():
            return "made the server invitation-only" if act.invitation_only else "opened the server to everybody"
        case acts.InvitationIssued():
            people = "1 player" if act.uses == 1 else f"{act.uses} players"
            return f"issued invitation {act.digest[:_SHORT_ID]}, for {people} until {utc(act.until)}"
        case acts.InvitationWithdrawn():
            return f"withdrew invitation {act.digest[:_SHORT_ID]}"
        case acts.Admitted():
            return f"let {(yield from who(store, act.player))} in, by invitation {act.digest[:_SHORT_ID]}"
    raise AssertionError(act)
