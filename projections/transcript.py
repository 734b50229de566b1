"""A table and its history as lines of plain text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from domain.events.mana import written
from domain.events.terms import CardType, Zone
from domain.events.values import with_names
from projections.view import HistoryLine, ObjectView, PlayerView, TableView, Topic, ViewId

_PLAYERS_ZONES = (Zone.BATTLEFIELD, Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND)


def history_text(history: Sequence[HistoryLine], numbers: Sequence[int] = ()) -> Iterator[str]:
    """With a margin for `numbers`, if there are any; 0 leaves a line without."""
    undone, width = _undone(history), len(str(max(numbers, default=0)))
    for place, line in enumerate(history):
        margin = f"{numbers[place] or '':>{width}}  " if numbers else ""
        yield f"{margin}{'' if line.topic is Topic.TURN else '  '}{line.text}{' [undone]' if place in undone else ''}"


def _undone(history: Sequence[HistoryLine]) -> set[int]:
    undone, since = set(), len(history)
    for place, line in reversed(list(enumerate(history))):
        if place >= since and not line.irrevocable:
            undone.add(place)
        since = min(since, place - line.undoes)
    return undone


def table_text(view: TableView) -> Iterator[str]:
    yield status_text(view)
    for player in view.players.values():
        yield from _player(view, player)
    if view.stack:
        yield "Stack, from the top:"
        yield from (f"  {describe(view, view.objects[id])}" for id in reversed(view.stack))
    totals = view.this_turn
    counted = {"Life lost": totals.life_lost, "Spells cast": totals.spells_cast, "Attacks": totals.attacks}
    for label, tallies in counted.items():
        if tallies:
            alike = Counter((tally.of.name, tally.count) for tally in tallies).items()
            rows = (f"{name} {count}" if each == 1 else f"{name} ×{each} {count} each" for (name, count), each in alike)
            yield f"{label} this turn: {', '.join(rows)}"


def status_text(view: TableView) -> str:
    status = view.status
    where = "Before the first turn"
    if turn := status.turn - status.earlier_turns:
        step = f", {status.step.replace('_', ' ')}" if status.step else ""
        where = f"Turn {turn} ({names(view, status.team_of(status.active))}){step}"
    if status.winners is None:
        return where
    return f"{where}: {f'won by {names(view, status.winners)}' if status.winners else 'a draw'}"


def _player(view: TableView, player: PlayerView) -> Iterator[str]:
    facts = [f"{player.life} life", f"{player.hand} in hand", f"{player.library} in library"]
    facts += [f"{count} {kind}" for kind, count in player.counters]
    facts += [f"{title} {level}" if level > 1 else title for title, level in player.titles]
    leading = Counter(commander.card.name for commander in view.commanders)
    whose = {seat: f"{each.name}'s " for seat, each in view.players.items()}
    facts += [
        f"{tally.count} damage from {whose[commander.owner] * (leading[commander.card.name] > 1)}{commander.card.name}"
        for commander in view.commanders
        for tally in commander.damage
        if tally.of.seat == player.seat
    ]
    facts += [written(player.mana.items()), "out of the game" if player.lost else ""]
    yield f"{player.name} (seat {player.seat}): {', '.join(filter(None, facts))}"
    own = [each for _, each in sorted(view.objects.items()) if each.controller == player.seat]
    for zone in _PLAYERS_ZONES:
        if cards := [describe(view, each) for each in own if each.zone is zone]:
            yield f"  {zone}: {'; '.join(cards)}"


def describe(view: TableView, subject: ObjectView) -> str:
    face = None if subject.face is None else view.faces[subject.face]
    fights = face and subject.zone is Zone.BATTLEFIELD and CardType.CREATURE in face.types
    notes = [
        face and fights and f"{face.power}/{face.toughness}",
        face and subject.kind.endswith("ability") and with_names(subject.text or face.abilities[0], face.name),
        subject.face_down and subject.card and view.faces[subject.card[0]].name,
        subject.commander and "commander",
        subject.phased_out and "phased out",
        subject.tapped and "tapped",
        *(f"{name} {level}" if level > 1 else name for name, level in subject.designations),
        subject.damage and f"{subject.damage} damage",
        *(f"{count} {kind}" for kind, count in subject.counters),
        subject.attached_to is not None and f"on {names(view, [subject.attached_to])}",
        subject.attacking is not None and f"attacking {names(view, [subject.attacking])}",
        subject.blocking and f"blocking {names(view, subject.blocking)}",
        subject.targets and f"targeting {names(view, subject.targets)}",
    ]
    detail = ", ".join(str(note) for note in notes if note)
    return names(view, [subject.id]) + (f" ({detail})" if detail else "")


def names(view: TableView, ids: Iterable[ViewId]) -> str:
    def name(id: ViewId) -> str:
        if id in view.players:
            return view.players[id].name
        if (subject := view.objects.get(id)) is None:
            return "something gone"
        own = "" if subject.face is None else view.faces[subject.face].name
        return own or ("a face-down card" if subject.face_down else subject.layout or subject.kind)

    return " and ".join(map(name, ids))
