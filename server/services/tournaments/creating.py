"""Making a tournament and entering players in it. What these functions return exists once it is saved."""

from collections.abc import Iterable, Sequence

from domain.events.values import Stops
from server.cards.playable_deck import PlayableDeck
from server.model import tournament_facts as facts
from server.model.draft_pod import DraftPod, PlayBegun
from server.model.tournament import DeckKept, LockedDeck, Tournament
from server.model.tournament_facts import BotEntry, Plan
from server.system.names import one_line
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.tournament.matches import Entrant
from server.tournament.schedule import Structure
from server.trust.rules_version import RULES_VERSION
from server.trust.secret import Secret


def new_tournament(
    title: str,
    plan: Plan,
    organiser: str | None,
    players: Iterable[tuple[str | BotEntry, PlayableDeck]] = (),
    secret: Secret | None = None,
    pods: Sequence[DraftPod] = (),
) -> tuple[Tournament, list[LockedDeck]]:
    """`players` are people, by their ids, and bots. Their decks are taken as they are, with their sideboards.
    If they are the seats of `pods`, those change too, and must be saved with it.

    Without an organiser the plan needs `break_seconds`, and the first round is paired when anybody joins.
    """
    _check(plan)
    assert organiser or plan.break_seconds is not None
    secret = secret or Secret.draw()
    tournament = Tournament(secret.public_id("tournament"))
    tournament.trigger_event(
        facts.Announced(now(), tournament.id, plan, secret.digest(), tuple(pod.id for pod in pods))
    )
    foreseeable = any(pod.foreseeable for pod in pods)
    tournament.trigger_event(facts.TournamentOpened(one_line(title, "a title"), organiser, secret.hex(), foreseeable))
    if pods:
        assert pods[0].commitment
        tournament.trigger_event(facts.TournamentCommitted(pods[0].commitment, pods[0].spare_key))
    first = 0
    for pod in pods:
        pod.trigger_event(PlayBegun(tournament.id, first))
        first += pod.rules.seats
    return tournament, [lock_deck(tournament, enter(tournament, who), deck) for who, deck in players]


def enter(tournament: Tournament, who: str | BotEntry) -> Entrant:
    entrant = len(tournament.entries)
    tournament.trigger_event(facts.Entered(now(), who if isinstance(who, BotEntry) else None))
    if isinstance(who, str):
        tournament.trigger_event(facts.EntrantIdentified(entrant, who))
    return entrant


def lock_deck(tournament: Tournament, entrant: Entrant, deck: PlayableDeck) -> LockedDeck:
    digest = tournament.secret.list_hash(entrant, deck.setup("", Stops()))
    tournament.trigger_event(facts.ListLocked(now(), entrant, digest))
    locked = LockedDeck(tournament.entries[entrant].deck)
    locked.trigger_event(DeckKept(deck, RULES_VERSION))
    return locked


def _check(plan: Plan) -> None:
    pods = plan.structure is Structure.PODS
    faults = {
        f"{plan.format.title()} is for teams, and a tournament ranks players": plan.format.definition.team_size > 1,
        "a pod plays one game, and not a best of three": pods and plan.settings.best_of > 1,
        f"{plan.format.title()} is not played in pods": pods and plan.format.seats_fault(4),
        "pods are cut to 4, 16 or 64 players": pods and plan.cut not in (0, 4, 16, 64),
        "single elimination has no cut": plan.structure is Structure.ELIMINATION and plan.cut,
        "only Swiss and pods take a number of rounds": plan.rounds and not plan.structure.takes_latecomers,
        "players cannot have longer to arrive than the round lasts": plan.arrival_minutes
        > (plan.round_minutes or plan.arrival_minutes),
    }
    if cause := next((cause for cause, found in faults.items() if found), None):
        raise Rejected(ErrorCode.MALFORMED, cause)
