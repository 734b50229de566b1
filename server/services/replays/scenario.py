"""A position as a scenario file, with checks that it is the same one and a note of what the format cannot carry.

It is made from a viewer's table, so it holds no card that they may not see.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from domain.events.fact_names import spelling
from domain.events.facts import Fact, PairedWith
from domain.events.slots import Numbered
from domain.events.terms import POISON, Format, ObjectKind, Step, Zone
from domain.events.values import LastingEffect
from projections.replay.replay import NO_PARTICULARS, FullView, Progress
from projections.transcript import status_text
from projections.view import ObjectView, PlayerView
from server.scenarios.schema import Commander, Effect, Kind, Memory, Moment, Resume, Scenario, SetUp, SetUpCard
from server.services.replays.scenario_checks import checks
from server.services.replays.scenario_losses import Selection, losses

_ZONES = (Zone.BATTLEFIELD, Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND)


def scenario_file(full_view: FullView, id: str) -> tuple[bytes, list[str]]:
    """The file, and what it leaves out, which its `note` repeats."""
    view, saved = full_view.view, Selection(full_view)
    writer, left_out = _Writer(full_view, saved), losses(full_view, saved)
    cast_list = ", ".join(f"{letter} is {view.players[seat].name}" for seat, letter in saved.letters.items())
    note = " ".join([f"{status_text(view)}. {cast_list}. Not carried over:", *left_out])
    players = {letter: writer.side(view.players[seat]) for seat, letter in saved.letters.items()}
    format, resume = Format.COMMANDER if view.commanders else Format.CASUAL, writer.resume()
    scenario = Scenario(players, Moment(1, resume.step), id, note=note, format=format, resume=resume)
    scenario = replace(scenario, team_size=view.status.team_size)
    fields: dict[str, Any] = msgspec.to_builtins(scenario)
    filled = {name: value for name, value in fields.items() if value or name == "expect"}
    if view.status.team_size == 1:
        del filled["team_size"]
    return msgspec.json.format(msgspec.json.encode(filled)) + b"\n", left_out


class _Writer:
    def __init__(self, full_view: FullView, saved: Selection) -> None:
        self._full_view, self._view, self._saved = full_view, full_view.view, saved

    def resume(self) -> Resume:
        status = self._view.status
        progress = self._full_view.progress or Progress(status.step or Step.UNTAP, from_start=status.step is None)
        return Resume(
            progress.step,
            progress.from_start or progress.step is Step.CLEANUP,
            status.turn - status.earlier_turns <= 1,
            progress.lands_played,
            status.night,
            tuple(map(self._effect, self._saved.effects.values())),
            tuple(checks(self._view, self._saved)),
        )

    def side(self, player: PlayerView) -> SetUp:
        own = [each for each in self._saved.objects if self._holder(each) == player.seat]
        battlefield, hand, graveyard, exile, command = (
            [self._entry(each) for each in own if each.zone is zone] for zone in _ZONES
        )
        library = [SetUpCard(name) for name in self._saved.library(player)]
        for name in self._saved.commanders_in_library(player):
            library[library.index(SetUpCard(name))] = SetUpCard(name, commander=self._commander(player.seat, name))
        is_primary = player.seat == self._view.status.team_of(player.seat)[0]  # The team's poison is given once.
        hand += [SetUpCard(hidden=True)] * (player.hand - len(hand))
        library += [SetUpCard(hidden=True)] * (player.library - len(library))
        return SetUp(
            player.life,
            _counted(battlefield),
            _counted(hand),
            _counted(graveyard),
            _counted(exile),
            commanders=_counted([entry for entry in command if entry.commander]),
            library=_counted(library),
            command=_counted([entry for entry in command if not entry.commander]),
            counters={kind: count for kind, count in player.counters if kind != POISON or is_primary},
            titles=dict(player.titles),
            life_lost=sum(each.count for each in self._view.this_turn.life_lost if each.of.seat == player.seat),
        )

    def _holder(self, subject: ObjectView) -> int:
        """Whose it would be without the effects that change control, which apply again by themselves."""
        if subject.zone is not Zone.BATTLEFIELD:
            return subject.owner
        base = self._full_view.particulars.get(subject.id, NO_PARTICULARS).controller
        return base if base is not None and base in self._saved.letters else subject.controller

    def _entry(self, subject: ObjectView) -> SetUpCard:
        saved, more = self._saved, self._full_view.particulars.get(subject.id, NO_PARTICULARS)
        name, is_card = saved.card_name(subject), subject.kind is ObjectKind.CARD
        permanent = subject.zone is Zone.BATTLEFIELD
        altered = more.altered or (permanent and (subject.face_down or (subject.card and not subject.layout)))
        return SetUpCard(
            name,
            tapped=subject.tapped,
            id=saved.names.get(subject.id) if subject.id in saved.named else None,
            hidden=is_card and not name,
            kind=None if is_card else cast("Kind", subject.kind.value),
            characteristics=saved.own(subject) if altered or not is_card else None,
            face=more.face if is_card or more.sides else None,
            sides=more.sides,
            owner=saved.letters.get(subject.owner) if subject.owner != self._holder(subject) else None,
            commander=self._commander(subject.owner, name) if subject.commander and name else None,
            face_down=subject.face_down,
            seen_by=tuple(saved.letters[seat] for seat in more.seen_by or () if seat in saved.letters),
            summoning_sick=more.sick or subject.summoning_sick,
            damage=subject.damage,
            counters=dict(subject.counters),
            attached_to=saved.name(subject.attached_to),
            attacking=saved.name(subject.attacking),
            blocked=subject.blocked,
            blocking=saved.all_names(subject.blocking),
            struck_first=more.struck_first,
            attacked=saved.all_names(more.attacked),
            remembers=self._memories(more.facts),
            x=more.cast.x,
            way=more.cast.way,
            paid=more.cast.paid,
        )

    def _commander(self, owner: int, name: str) -> Commander:
        letters = self._saved.letters
        for leader in self._view.commanders:
            if leader.owner == owner and name in leader.card.name.split(" // "):
                dealt = {letters[hit.of.seat]: hit.count for hit in leader.damage if hit.of.seat in letters}
                return Commander(leader.casts, dealt)
        return Commander()

    def _memories(self, facts: Iterable[Fact]) -> tuple[Memory, ...]:
        return tuple(self._memory(fact) for fact in facts if fact.public)

    def _memory(self, fact: Fact) -> Memory:
        """Seats and turns are counted afresh."""
        spelled, seats = spelling(fact), list(self._saved.letters)
        number = spelled.number
        if isinstance(fact, PairedWith):
            number = seats.index(number) if number in seats else 0
        elif getattr(fact, "turn", None) is not None:
            number = int(0 < number == self._view.status.turn)
        return Memory(spelled.name, spelled.word, number, self._saved.all_names(spelled.entities))

    def _effect(self, effect: LastingEffect) -> Effect:
        saved, bound, words = self._saved, effect.bindings, effect.clause.words
        return Effect(
            effect.clause.text,
            saved.names[effect.source],
            saved.letters[effect.controller],
            effect.expiry,
            saved.all_names(effect.affected),
            words.nth if isinstance(words, Numbered) else words or 0,
            effect.turn == self._view.status.turn,
            effect.amounts,
            bound.x,
            tuple(map(saved.all_names, bound.targets)),
            self._memories(bound.values),
            bound.copied,
            effect.withheld,
        )


def _counted(cards: list[SetUpCard]) -> tuple[SetUpCard, ...]:
    return tuple(replace(card, count=len(list(alike))) for card, alike in groupby(cards))
