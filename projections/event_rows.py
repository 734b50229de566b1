"""A game's log as a table: a row for each event, with names in place of ids. It shows every card."""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from domain.events import combat, objects, players, stack
from domain.events.base import Event
from domain.events.move import Move
from domain.events.terms import Entity, Seat, Step, Zone, is_player
from domain.state.fold import fold
from domain.state.state import State
from projections.history import Narrator
from projections.sight import Sight
from projections.view import Onlooker, Topic

_USUAL_ROLES = "object", ""
_ROLES: dict[type[Event], tuple[str, str]] = {
    combat.Attacked: ("creature", "defender"),
    combat.AttackReselected: ("creature", "defender"),
    combat.Banded: ("creatures", ""),
    combat.BecameBlocked: ("attacker", ""),
    combat.Blocked: ("blocker", "attacker"),
    combat.DamageDealt: ("source", "to"),
    combat.DamagePrevented: ("source", "to"),
    combat.DamageRemoved: ("objects", ""),
    combat.EnteredAttacking: ("creature", "defender"),
    combat.RemovedFromCombat: ("creatures", ""),
    combat.StoppedBlocking: ("blocker", "attackers"),
    combat.StruckFirst: ("creatures", ""),
    combat.WentUnblocked: ("attacker", ""),
    objects.Attached: ("object", "to"),
    objects.CountersAdded: ("to", ""),
    objects.CountersRemoved: ("of", ""),
    objects.LibraryArranged: ("top", "bottom"),
    objects.Merged: ("part", "object"),
    objects.ObjectMoved: ("became", ""),
    objects.Revealed: ("objects", ""),
    players.ManaAdded: ("tapped", ""),
    players.ManaSpent: ("on", ""),
    players.TopCardShown: ("card", ""),
    stack.AbilityActivated: ("source", ""),
    stack.AbilityAnnounced: ("source", ""),
    stack.AbilityTriggered: ("source", ""),
    stack.SpellCast: ("spell", ""),
    stack.Targeted: ("by", "target"),
}
"""The fields that hold an event's `card` and its `target`."""
_OWN_COLUMNS = frozenset({*Event.__struct_fields__, "player", "object", "amount", "verb", "origin", "zone"})


class EventRow(Struct):
    game: str
    event: int
    turn: int
    step: Step | None
    kind: str
    seat: Seat | None
    """Whom it is about, or else who controls its card."""
    name: str
    card: str
    """Several are joined by semicolons."""
    target: str
    amount: int | None
    verb: str
    origin: Zone | None
    zone: Zone | None
    cause: int | None
    rule: str
    details: str
    """Its other numbers and words, as JSON."""
    text: str = ""
    """The line of history that begins with it."""
    undone: bool = False


def event_rows(game: str, moves: Iterable[Move]) -> list[EventRow]:
    state, narrator, rows = State(), Narrator(Sight(Onlooker.EVERYTHING)), list[EventRow]()
    for move in moves:
        for event in move.events:
            fold(state, event)
            rows.append(_row(game, state, event))
        lines = narrator.lines(state, list(move.events), move.number)
        for line, (first, *_) in zip(lines, narrator.latest, strict=True):
            if line.topic is not Topic.TOTALS:
                rows[first.n - 1].text = line.text
    for row in rows:
        row.undone = row.event in state.undone
    return rows


def _row(game: str, state: State, event: Event) -> EventRow:
    fields, roles = asdict(event), _ROLES.get(type(event), _USUAL_ROLES)
    cards, targets = (list(_entities(state, fields.get(role))) for role in roles)
    seat = fields.get("player", fields.get("owner"))
    if seat is None and cards:
        seat = cards[0] if is_player(cards[0]) else state.object(cards[0]).controller
    names = event.cards if isinstance(event, objects.CardsCreated) else _names(state, cards, with_players=False)
    plain = {
        field: value
        for field, value in fields.items()
        if field not in _OWN_COLUMNS and field not in roles and isinstance(value, str | int) and value != ""
        if value is not False
    }
    return EventRow(
        game,
        event.n,
        state.turn,
        state.step,
        str(event.__struct_config__.tag),
        seat,
        "" if seat is None else state.players[seat].name,
        "; ".join(names),
        "; ".join(_names(state, targets, with_players=True)),
        fields.get("amount"),
        fields.get("verb", ""),
        fields.get("origin"),
        fields.get("zone"),
        event.cause or None,
        event.rule,
        msgspec.json.encode(plain).decode() if plain else "",
    )


def _entities(state: State, value: object) -> Iterator[Entity]:
    for each in value if isinstance(value, tuple) else (value,):
        # A trigger that waits for the stack has an id, but is no object yet.
        if isinstance(each, int):
            known = is_player(each) or each in state.objects or each in state.former
            if known or each in state.triggers:
                yield each if known else state.triggers[each].source


def _names(state: State, entities: list[Entity], *, with_players: bool) -> list[str]:
    named = (each for each in entities if with_players or not is_player(each))
    return [state.name(each) if is_player(each) else state.object(each).card or state.name(each) for each in named]
