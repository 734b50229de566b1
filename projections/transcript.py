"""A table and its history as lines of plain text."""

from collections.abc import Iterable, Iterator

from domain.events.terms import CardType, Zone
from projections.view import HistoryLine, ObjectView, PlayerView, TableView, Topic, ViewId

_PLAYERS_ZONES = (Zone.BATTLEFIELD, Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND)


def history_text(history: list[HistoryLine]) -> Iterator[str]:
    undone = {earlier for place, line in enumerate(history) for earlier in range(place - line.undoes, place)}
    undone -= {place for place, line in enumerate(history) if line.irrevocable}
    for place, line in enumerate(history):
        yield f"{'' if line.topic is Topic.TURN else '  '}{line.text}{' [undone]' if place in undone else ''}"


def table_text(view: TableView) -> Iterator[str]:
    yield _status(view)
    for player in view.players.values():
        yield from _player(view, player)
    if view.stack:
        yield "Stack, from the top:"
        yield from (f"  {_describe(view, view.objects[id])}" for id in reversed(view.stack))
    totals = view.this_turn
    counted = {"Life lost": totals.life_lost, "Spells cast": totals.spells_cast, "Attacks": totals.attacks}
    for label, tallies in counted.items():
        if tallies:
            yield f"{label} this turn: {', '.join(f'{tally.of.name} {tally.count}' for tally in tallies)}"


def _status(view: TableView) -> str:
    status = view.status
    where = "Before the first turn"
    if status.turn:
        step = f", {status.step.replace('_', ' ')}" if status.step else ""
        where = f"Turn {status.turn} ({view.players[status.active].name}){step}"
    if status.winners is None:
        return where
    return f"{where}: {f'won by {_names(view, status.winners)}' if status.winners else 'a draw'}"


def _player(view: TableView, player: PlayerView) -> Iterator[str]:
    facts = [f"{player.life} life", f"{player.hand} in hand", f"{player.library} in library"]
    facts += [f"{count} {kind}" for kind, count in player.counters]
    facts += [f"{title} {level}" if level > 1 else title for title, level in player.titles]
    facts += [
        f"{tally.count} damage from {commander.card.name}"
        for commander in view.commanders
        for tally in commander.damage
        if tally.of.seat == player.seat
    ]
    facts += ["".join(f"{{{mana}}}" for mana in player.pool), "out of the game" if player.lost else ""]
    yield f"{player.name} (seat {player.seat}): {', '.join(filter(None, facts))}"
    own = [each for _, each in sorted(view.objects.items()) if each.controller == player.seat]
    for zone in _PLAYERS_ZONES:
        if cards := [_describe(view, each) for each in own if each.zone is zone]:
            yield f"  {zone}: {'; '.join(cards)}"


def _describe(view: TableView, subject: ObjectView) -> str:
    face = None if subject.face is None else view.faces[subject.face]
    fights = face and subject.zone is Zone.BATTLEFIELD and CardType.CREATURE in face.types
    notes = [
        face and fights and f"{face.power}/{face.toughness}",
        face and subject.kind.endswith("ability") and face.abilities[0].replace("~", face.name),
        subject.face_down and subject.card and view.faces[subject.card[0]].name,
        subject.commander and "commander",
        subject.phased_out and "phased out",
        subject.tapped and "tapped",
        *(f"{name} {level}" if level > 1 else name for name, level in subject.designations),
        subject.damage and f"{subject.damage} damage",
        *(f"{count} {kind}" for kind, count in subject.counters),
        subject.attached_to is not None and f"on {_names(view, [subject.attached_to])}",
        subject.attacking is not None and f"attacking {_names(view, [subject.attacking])}",
        subject.blocking and f"blocking {_names(view, subject.blocking)}",
        subject.targets and f"targeting {_names(view, subject.targets)}",
    ]
    detail = ", ".join(str(note) for note in notes if note)
    return _names(view, [subject.id]) + (f" ({detail})" if detail else "")


def _names(view: TableView, ids: Iterable[ViewId]) -> str:
    def name(id: ViewId) -> str:
        if id in view.players:
            return view.players[id].name
        if (subject := view.objects.get(id)) is None:
            return "something gone"
        own = "" if subject.face is None else view.faces[subject.face].name
        return own or ("a face-down card" if subject.face_down else subject.layout or subject.kind)

    return " and ".join(map(name, ids))
