"""A position as a scenario file, with a note of what that format cannot carry.

It is made from a viewer's table, so it holds no card that they may not see.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any, cast, get_args

import msgspec
from msgspec.structs import replace

from domain.events.mana import written
from domain.events.terms import CardType, Format, ObjectKind, Seat, Step, Zone
from domain.events.values import Characteristics
from projections.reel import Tableau
from projections.transcript import describe, names, status_text
from projections.view import ObjectView, PlayerView, joined_text
from server.scenarios.schema import (
    AddCounters,
    Described,
    Moment,
    PlayerName,
    Reply,
    Scenario,
    SetUp,
    SetUpCard,
)

_ZONES = (Zone.BATTLEFIELD, Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND)


def scenario_file(tableau: Tableau, id: str) -> tuple[bytes, list[str]]:
    """The file, and what it leaves out, which its `note` repeats."""
    writer = _Writer(tableau)
    scenario = writer.scenario(id)
    fields: dict[str, Any] = msgspec.to_builtins(scenario)
    filled = {name: value for name, value in fields.items() if value or name == "expect"}
    return msgspec.json.format(msgspec.json.encode(filled)) + b"\n", writer.left_out()


class _Writer:
    def __init__(self, tableau: Tableau) -> None:
        self._tableau, self._view = tableau, tableau.view
        seats, active = list(self._view.players), self._view.status.active
        in_order = seats[active:] + seats[:active]
        playing = [seat for seat in in_order if not self._view.players[seat].lost]
        self._letters = cast(
            "dict[Seat, PlayerName]",
            dict(zip(playing if playing[1:] else in_order, get_args(PlayerName))),  # noqa: B905
        )
        self._lost: dict[str, Counter[str]] = {}
        self._actions: list[AddCounters] = []
        self._answers: dict[PlayerName, tuple[Reply, ...]] = {}
        self._placed: dict[int, Described] = {seat: Described(player=name) for seat, name in self._letters.items()}
        self._referred_to: set[str | None] = set()

    def scenario(self, id: str) -> Scenario:
        view = self._view
        self._note_the_game()
        sides = {letter: self._side(view.players[seat]) for seat, letter in self._letters.items()}
        players = {letter: replace(side, battlefield=self._tidied(side.battlefield)) for letter, side in sides.items()}
        cast_list = ", ".join(f"{letter} is {view.players[seat].name}" for seat, letter in self._letters.items())
        note = " ".join([f"{status_text(view)}. {cast_list}. Not carried over:", *self.left_out()])
        format = Format.COMMANDER if view.commanders else Format.CASUAL
        stop = Moment(1, Step.PRECOMBAT_MAIN)
        return Scenario(players, stop, id, note=note, format=format, actions=(*self._actions,), answers=self._answers)

    def left_out(self) -> list[str]:
        return [
            f"{kind}: {'; '.join(item + f' ×{count}' * (count > 1) for item, count in items.items()).rstrip('.')}."
            for kind, items in self._lost.items()
        ]

    def _lose(self, kind: str, *items: str) -> None:
        for item in items:
            self._lost.setdefault(kind, Counter())[item] += 1

    def _note_the_game(self) -> None:
        view, totals = self._view, self._view.this_turn
        draws = "draws" if len(self._letters) > 2 else "skips the draw"
        self._lose("The turn and step", f"it begins with turn 1, in which A untaps, has an upkeep and {draws}")
        self._lose("The stack, from the top", *(describe(view, view.objects[id]) for id in reversed(view.stack)))
        self._lose("Lasting effects", *map(joined_text, self._tableau.effects))
        counted = {"life lost": totals.life_lost, "spells cast": totals.spells_cast, "attacks": totals.attacks}
        done = [f"{label} by {tally.of.name} {tally.count}" for label, tallies in counted.items() for tally in tallies]
        self._lose("What has happened", "lands played, extra turns or phases to come, and earlier turns", *done)
        if view.status.night is not None:
            self._lose("Day and night", "it is night" if view.status.night else "it is day")
        for leader in view.commanders:
            hits = [f"{leader.card.name} has dealt {tally.count} to {tally.of.name}" for tally in leader.damage]
            self._lose("Commanders", *hits, *[f"{leader.card.name} was cast {leader.casts} times"][: leader.casts])

    def _side(self, player: PlayerView) -> SetUp:
        view = self._view
        own = [each for _, each in sorted(view.objects.items()) if each.controller == player.seat]
        # An Aura enters after what it is to enchant.
        own.sort(key=lambda each: each.attached_to is not None)
        zones = [[card for each in own if each.zone is zone and (card := self._card(each))] for zone in _ZONES]
        library = self._tableau.libraries.get(player.seat, () if player.top is None else (player.top,))
        hidden = {"hand": player.hand - sum(each.zone is Zone.HAND for each in own)}
        hidden["library"] = player.library - len(library)
        self._lose("Hidden cards", *(f"{count} in {player.name}'s {zone}" for zone, count in hidden.items() if count))
        marks = [f"{count} {kind}" for kind, count in (*player.counters, *player.titles)]
        marks += [f"unspent {written(player.mana.items())}"] if player.pool else []
        self._lose("Players' counters, titles and mana", *(f"{player.name} has {mark}" for mark in marks))
        battlefield, hand, graveyard, exile, command = zones
        cards = [SetUpCard(view.faces[face].name) for face in library]
        return SetUp(player.life, tuple(battlefield), *map(self._tidied, (hand, graveyard, exile, command, cards)))

    def _card(self, subject: ObjectView) -> SetUpCard | None:
        view, told = self._view, describe(self._view, subject)
        if subject.kind is not ObjectKind.CARD:
            self._lose("Tokens and emblems", told)
        elif subject.face_down or subject.face is None:
            self._lose("Face-down cards", told)
        elif subject.phased_out:
            self._lose("Phased-out permanents", told)
        elif subject.zone is Zone.COMMAND and not subject.commander:
            self._lose("Companions", told)
        else:
            now = view.faces[subject.face]
            faces = [view.faces[face] for face in subject.card]
            face = next((face for face in faces if face.name == now.name), faces[0]) if faces else now
            if subject.zone is not Zone.BATTLEFIELD:
                self._note_status(subject, face)
                return SetUpCard(face.name)
            return self._permanent(subject, face)
        return None

    def _permanent(self, subject: ObjectView, face: Characteristics) -> SetUpCard | None:
        letter, is_aura = self._letters[subject.controller], "Aura" in face.subtypes
        host = None if subject.attached_to is None else self._placed.get(subject.attached_to)
        if is_aura and host is None:
            self._lose("Auras on what is listed later, or not at all", describe(self._view, subject))
            return None
        if is_aura and host:
            self._answers[letter] = (*self._answers.get(letter, ()), Reply(choose=(host,)))
            self._referred_to.add(host.id)
        elif subject.attached_to is not None:
            self._lose("Attachments", f"{face.name} is on {names(self._view, [subject.attached_to])}")
        self._note_status(subject, face)
        itself = self._placed[subject.id] = Described(id=f"c{len(self._placed) - len(self._letters) + 1}")
        self._add_counters(subject, face, itself)
        return SetUpCard(face.name, tapped=subject.tapped, id=itself.id)

    def _add_counters(self, subject: ObjectView, face: Characteristics, itself: Described) -> None:
        """It enters with some by its own rules. Only a printed number can be allowed for without running them."""
        printed = {"loyalty": face.loyalty if CardType.PLANESWALKER in face.types else 0, "defense": face.defense}
        text = " ".join(face.abilities).lower()
        for kind, count in subject.counters:
            more = count - (printed.get(kind) or 0)
            if more < 0 or kind == "lore" or ("enters" in text and f"{kind} counter" in text):
                self._lose("Counters that differ from those it enters with", f"{face.name} has {count} {kind}")
            elif more:
                self._actions.append(AddCounters(itself, kind, more, turn=1, step=Step.UPKEEP, player="A"))
                self._referred_to.add(itself.id)

    def _note_status(self, subject: ObjectView, face: Characteristics) -> None:
        self._lose("States of cards", *(f"{face.name} {state}" for state in self._states(subject, face)))

    def _states(self, subject: ObjectView, face: Characteristics) -> Iterator[str]:
        view, seen = self._view, self._view.faces[subject.face or 0].name
        states = {
            f"has {subject.damage} damage": subject.damage,
            "is attacking": subject.attacking is not None,
            "is blocking": subject.blocking,
            "is summoning sick": subject.summoning_sick and subject.controller == view.status.active,
            f"is owned by {view.players[subject.owner].name}": subject.owner != subject.controller,
            f"is a copy of {seen}": subject.card and not subject.layout,
            "is a Room, whose doors will be locked": subject.layout == "room" and subject.zone is Zone.BATTLEFIELD,
            "is a commander": subject.commander and subject.zone is not Zone.COMMAND,
            "has counters": subject.counters and subject.zone is not Zone.BATTLEFIELD,
        }
        yield from (state for state, holds in states.items() if holds)
        yield from (f"has {word} chosen for it" for word in subject.chosen)
        yield from (f"is {name}" + f" {level}" * (level > 1) for name, level in subject.designations)

    def _tidied(self, cards: list[SetUpCard] | tuple[SetUpCard, ...]) -> tuple[SetUpCard, ...]:
        """Without the ids that nothing needs, and with like neighbours counted."""
        plain = (card if card.id in self._referred_to else replace(card, id=None) for card in cards)
        return tuple(replace(card, count=len(list(alike))) for card, alike in groupby(plain))
