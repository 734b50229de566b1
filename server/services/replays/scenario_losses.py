"""Which parts of a position a scenario can carry, and a plain account of the others."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import cast, get_args

from msgspec.structs import replace

from domain.events.facts import About, Fact
from domain.events.game_rules import USUAL_RULES
from domain.events.mana import written
from domain.events.terms import Entity, Format, ObjectKind, Seat, Zone, is_player
from domain.events.values import Characteristics, LastingEffect, split_manual
from projections.replay.replay import NO_PARTICULARS, FullView
from projections.transcript import describe
from projections.view import ObjectView, PlayerView, joined_text
from server.scenarios.schema import PlayerName


class Selection:
    """The players, objects and effects that are saved, and what the file calls them."""

    def __init__(self, full_view: FullView) -> None:
        self._full_view = full_view
        view = self._view = full_view.view
        seats, active = list(view.players), view.status.active
        in_order = seats[active:] + seats[:active]
        playing = [seat for seat in in_order if not view.players[seat].lost]
        lettered = zip(playing if playing[1:] else in_order, get_args(PlayerName), strict=False)
        self.letters = cast("dict[Seat, PlayerName]", dict(lettered))
        present = (each for _, each in sorted(view.objects.items()) if each.controller in self.letters)
        self.objects = [each for each in present if each.zone is not Zone.STACK and not each.phased_out]
        self.names: dict[Entity, str] = {each.id: f"c{number}" for number, each in enumerate(self.objects, 1)}
        self.names.update(self.letters)
        carried = {place: self._carried(effect) for place, effect in enumerate(full_view.lasting) if effect}
        self.effects = {place: effect for place, effect in carried.items() if effect}
        """By their places in `FullView.effects`."""
        self.named = {
            each.id for each in self.objects if each.zone is not Zone.HAND and each.zone is not Zone.GRAVEYARD
        }
        """The objects that need an id."""
        self.named.update(each.attached_to for each in self.objects if each.attached_to)
        facts: list[Fact] = [fact for more in full_view.particulars.values() for fact in more.facts]
        for effect in self.effects.values():
            facts += effect.bindings.values
            self.named.update([effect.source], *effect.bindings.targets)
        self.named.update(*(fact.entities for fact in facts if isinstance(fact, About)))

    def _carried(self, effect: LastingEffect) -> LastingEffect | None:
        """An effect on permanents can outlive its source, unless its text speaks of that."""
        objects = [self._view.objects[id] for id in effect.affected if id in self.names and not is_player(id)]
        if not objects or effect.controller not in self.letters:
            return None
        if any(each.zone is not Zone.BATTLEFIELD for each in objects):
            return None
        if effect.source in self.names and not is_player(effect.source):
            return effect
        return None if "~" in effect.clause.text else replace(effect, source=objects[0].id)

    def name(self, entity: Entity | None) -> str | None:
        return None if entity is None else self.names.get(entity)

    def all_names(self, entities: Iterable[Entity]) -> tuple[str, ...]:
        return tuple(self.names[entity] for entity in entities if entity in self.names)

    def own(self, subject: ObjectView) -> Characteristics | None:
        """What it is without effects and counters, if the viewer knows."""
        face = subject.face if subject.printed is None else subject.printed
        return None if face is None else self._view.faces[face]

    def card_name(self, subject: ObjectView) -> str:
        """Empty if it is no card, or the viewer may not know which."""
        if subject.kind is not ObjectKind.CARD:
            return ""
        own = self._view.faces[subject.components[0]] if subject.components else self.own(subject)
        return self._view.faces[subject.card[0]].name if subject.card else own.name if own else ""

    def library(self, player: PlayerView) -> list[str]:
        """As much of it as the viewer knows, from the top."""
        faces = self._full_view.libraries.get(player.seat, () if player.top is None else (player.top,))
        return [self._view.faces[face].name for face in faces]

    def commanders_in_library(self, player: PlayerView) -> list[str]:
        return [name for name in self.commanders_out_of_sight(player) if name in self.library(player)]

    def commanders_out_of_sight(self, player: PlayerView) -> list[str]:
        seen = {self.card_name(each) for each in self.objects if each.commander and each.owner == player.seat}
        leaders = (leader.card.name for leader in self._view.commanders if leader.owner == player.seat)
        return [name for name in leaders if seen.isdisjoint(name.split(" // "))]


def losses(full_view: FullView, saved: Selection) -> list[str]:
    kinds: dict[str, Counter[str]] = {}
    for kind, item in (*_of_the_game(full_view, saved), *_of_objects(full_view, saved), *_of_players(full_view, saved)):
        kinds.setdefault(kind, Counter())[item] += 1
    return [
        f"{kind}: {'; '.join(item + f' ×{count}' * (count > 1) for item, count in items.items()).rstrip('.')}."
        for kind, items in kinds.items()
    ]


def _of_the_game(full_view: FullView, saved: Selection) -> Iterator[tuple[str, str]]:
    view, totals, progress = full_view.view, full_view.view.this_turn, full_view.progress
    yield from (("The stack, from the top", describe(view, view.objects[id])) for id in reversed(view.stack))
    effects = (words for place, words in enumerate(full_view.effects) if place not in saved.effects)
    yield from (("Lasting effects", joined_text(words)) for words in effects)
    if progress is None:
        yield "What this view file is too old to hold", "choices, designations, faces and lands played"
    elif progress.triggers:
        yield "Triggered abilities that are not yet on the stack", str(progress.triggers)
    if progress and progress.added:
        yield "What is to come", "extra turns or phases, or a reversed turn order"
    if view.status.turn == view.status.earlier_turns:
        yield "What is to come", "mulligans and opening-hand actions"
    yield "What has happened", "all but this turn's lands, lost life and attacks, and this becomes turn 1"
    if any(commander.lethal != USUAL_RULES[Format.COMMANDER].commander_damage for commander in view.commanders):
        yield "The format's own rules", "the scenario is played by those of Commander"
    if view.status.team_size > 1:
        yield "What has happened", "the lands that anybody but A has played this turn"
    yield "What has happened", "the use of loyalty abilities and others with a limit, which can be used again"
    yield (
        "What has happened",
        "secret choices, names chosen before the last, and what copied or gained abilities exiled",
    )
    yield from (("What has happened", f"spells cast by {each.of.name} {each.count}") for each in totals.spells_cast)


def _of_objects(full_view: FullView, saved: Selection) -> Iterator[tuple[str, str]]:
    view = full_view.view
    yield from (("Phased-out permanents", describe(view, each)) for each in view.objects.values() if each.phased_out)
    for each in saved.objects:
        if each.kind is ObjectKind.CARD and not saved.card_name(each):
            yield "Hidden cards, for which blank cards stand in", f"a face-down card ({each.zone})"
        if each.banded:
            yield "Bands", describe(view, each)
        if each.components:
            yield "Merged and melded permanents, which become one card each", describe(view, each)
        attacked = full_view.particulars.get(each.id, NO_PARTICULARS).attacked
        if any(id is not None and id not in saved.names for id in (each.attacking, *attacked)):
            yield "Attacks on what has left", describe(view, each)
        if (own := saved.own(each)) and any(map(split_manual, own.abilities)):
            yield "Assisted cards, which a scenario cannot play", own.name


def _of_players(full_view: FullView, saved: Selection) -> Iterator[tuple[str, str]]:
    for player in map(full_view.view.players.__getitem__, saved.letters):
        in_hand = sum(each.zone is Zone.HAND and each.owner == player.seat for each in saved.objects)
        hidden = {"hand": player.hand - in_hand, "library": player.library - len(saved.library(player))}
        for zone, count in hidden.items():
            if count:
                yield "Hidden cards, for which blank cards stand in", f"{count} in {player.name}'s {zone}"
        for name in saved.commanders_out_of_sight(player):
            if name not in saved.commanders_in_library(player):
                yield "Commanders that are hidden or on the stack", name
        if player.pool:
            yield "Unspent mana", f"{player.name} has {written(player.mana.items())}"
