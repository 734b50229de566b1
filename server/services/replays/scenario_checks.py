"""Checks that hold in a position, made from what its viewer saw and not from what was saved of it."""

from collections import Counter
from collections.abc import Iterator

from domain.events.terms import ObjectKind, Zone
from projections.view import ObjectView, PlayerView, TableView
from server.scenarios import schema as s
from server.services.replays.scenario_losses import Selection

_PILES = (Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND)


def checks(view: TableView, saved: Selection) -> Iterator[s.AnyCheck]:
    yield s.ObjectCount(Zone.STACK, len(view.stack))
    for seat, letter in saved.letters.items():
        yield from _of_player(view, view.players[seat], letter)
    for subject in saved.objects:
        if subject.zone is Zone.BATTLEFIELD:
            yield s.IsPermanent(card=s.Described(id=saved.names[subject.id]), expected=_seen(view, subject, saved))


def _of_player(view: TableView, player: PlayerView, letter: s.PlayerName) -> Iterator[s.AnyCheck]:
    yield s.Life(letter, player.life)
    yield s.UnspentMana(letter, player.mana.total())
    yield from (s.Counters(kind, count, player=letter) for kind, count in player.counters)
    objects = [each for each in view.objects.values() if each.kind is not ObjectKind.DESIGNATION]
    permanents = [each for each in objects if each.zone is Zone.BATTLEFIELD and each.controller == player.seat]
    yield s.ObjectCount(Zone.BATTLEFIELD, sum(not each.phased_out for each in permanents), letter)
    yield s.ObjectCount(Zone.LIBRARY, player.library, letter)
    for zone in _PILES:
        pile = [each for each in objects if each.zone is zone and each.owner == player.seat]
        yield s.ObjectCount(zone, player.hand if zone is Zone.HAND else len(pile), letter)
        names = Counter(view.faces[each.face].name for each in pile if each.face is not None)
        yield from (s.ObjectCount(zone, count, letter, name) for name, count in names.items() if name)


def _seen(view: TableView, subject: ObjectView, saved: Selection) -> s.Permanent:
    assert subject.face is not None
    return s.Permanent.of(
        view.faces[subject.face],
        saved.letters[subject.controller],
        tapped=subject.tapped,
        damage=subject.damage,
        counters=dict(subject.counters),
        chosen=subject.chosen,
        attached_to=saved.name(subject.attached_to),
        attacking=subject.attacking is not None,
    )
