"""Turns the fields that only a scenario with `resume` has into the rules' terms."""

from collections.abc import Callable, Iterable, Mapping

from domain.events.fact_names import Spelling, object_fact
from domain.events.facts import F
from domain.events.positions import CommanderRecord, Condition, Resumption
from domain.events.slots import Numbered
from domain.events.terms import Entity, ObjectId, ObjectKind, Seat, Step, Zone, is_player
from domain.events.upcasting import bound_in_version_1
from domain.events.values import Bindings, Card, Characteristics, Clause, LastingEffect
from domain.oracle import reader
from server.scenarios.schema import Effect, Memory, Resume, Scenario, SetUpCard, Stopped, Verdict

_OF_PERMANENTS = (
    "face",
    "sides",
    "summoning_sick",
    "damage",
    "attached_to",
    "attacking",
    "blocking",
    "struck_first",
    "attacked",
)
_KINDS = {"token": ObjectKind.TOKEN, "emblem": ObjectKind.EMBLEM, "copy": ObjectKind.COPY}
_FIGHTING = list(Step)[list(Step).index(Step.DECLARE_ATTACKERS) : list(Step).index(Step.END_COMBAT) + 1]


class Resumer:
    def __init__(self, scenario: Scenario, resume: Resume, ids: Mapping[str, ObjectId]) -> None:
        self._players = sorted(scenario.players.items())
        self._resume, self._ids = resume, ids
        self._seats: dict[str, Seat] = {name: seat for seat, (name, _) in enumerate(self._players)}
        self._permanents = {entry.id for _, player in self._players for entry in player.battlefield}
        self._commanders: list[CommanderRecord] = []
        for name in self._seats.keys() & ids.keys():
            raise Stopped(Verdict.ERROR, f"the id {name!r} is also the name of a player")

    def condition(self, entry: SetUpCard, seat: Seat, zone: Zone, card: Card | None) -> Condition:
        self._check(entry, zone, card)
        owner = self._seat(entry.owner) if entry.owner else seat
        if entry.commander and card:
            damage = tuple((self._seat(name), amount) for name, amount in entry.commander.damage.items())
            self._commanders.append(CommanderRecord(owner, card.name, entry.commander.casts, damage))
        seen_by = tuple(map(self._seat, entry.seen_by))
        return Condition(
            _KINDS.get(entry.kind, ObjectKind.DESIGNATION) if entry.kind else ObjectKind.CARD,
            owner,
            entry.characteristics and _understood(entry.characteristics),
            tuple(map(_understood, entry.sides)),
            entry.commander is not None,
            entry.face_down,
            seen_by if entry.face_down else None,
            entry.summoning_sick,
            entry.damage,
            tuple(entry.counters.items()),
            self._entity(entry.attached_to) if entry.attached_to else None,
            self._on_battlefield(entry.attacking) if entry.attacking else None,
            entry.blocked,
            tuple(map(self._on_battlefield, entry.blocking)),
            entry.struck_first,
            tuple(map(self._on_battlefield, entry.attacked)),
            self._facts(entry.remembers, object_fact),
            Bindings(entry.x, way=entry.way, paid=entry.paid),
        )

    def _check(self, entry: SetUpCard, zone: Zone, card: Card | None) -> None:
        name = entry.id or entry.card or f"an entry of the {zone}"
        for field in _OF_PERMANENTS if zone is not Zone.BATTLEFIELD else ():
            if getattr(entry, field):
                raise Stopped(Verdict.ERROR, f"{name} has `{field}`, which is only for the battlefield")
        if entry.face_down and zone is Zone.BATTLEFIELD and not entry.characteristics:
            raise Stopped(Verdict.ERROR, f"{name} is face down, and needs `as` to say what it is")
        if entry.face is not None and entry.face >= len(entry.sides or (card.faces + card.forms if card else ())):
            raise Stopped(Verdict.ERROR, f"{name} has no face {entry.face}")
        if (entry.attacking or entry.blocking) and self._resume.step not in _FIGHTING:
            raise Stopped(Verdict.ERROR, f"{name} is in combat, which nothing is in the {self._resume.step} step")

    def resumption(self) -> Resumption:
        """Once every entry has had its `condition`."""
        resume, seated = self._resume, [(seat, player) for seat, (_, player) in enumerate(self._players)]
        return Resumption(
            resume.step,
            resume.from_start,
            resume.first_turn,
            resume.lands_played,
            resume.night,
            tuple((seat, *counter) for seat, player in seated for counter in player.counters.items()),
            tuple((seat, *title) for seat, player in seated for title in player.titles.items()),
            tuple((seat, player.life_lost) for seat, player in seated if player.life_lost),
            tuple(self._commanders),
            tuple(map(self._effect, resume.effects)),
        )

    def _effect(self, effect: Effect) -> LastingEffect:
        try:
            wording = effect.clause if isinstance(effect.clause, str) else Numbered(effect.clause)
            (found := reader.resolving(effect.text).script.clause(wording)).watches(effect.amounts)
        except (reader.Unsupported, StopIteration, LookupError) as error:
            raise Stopped(Verdict.UNSUPPORTED, f"no such lasting effect is understood: {effect.text!r}") from error
        affected, targets = self._entities(effect.affects), tuple(map(self._entities, effect.targets))
        if is_player(source := self._entity(effect.source)):
            raise Stopped(Verdict.ERROR, f"the source of an effect is an object, and {effect.source} is a player")
        copied = effect.copies and _understood(effect.copies)
        bindings = Bindings(
            effect.x, targets=targets, values=self._facts(effect.remembers, bound_in_version_1), copied=copied
        )
        clause, seat, turn = Clause(effect.text, found.words), self._seat(effect.controller), int(effect.this_turn)
        return LastingEffect(
            0, clause, source, seat, effect.until, turn, bindings, affected, effect.amounts, effect.withheld
        )

    def _facts(self, memories: Iterable[Memory], read: Callable[[Spelling], F | None]) -> tuple[F, ...]:
        facts = []
        for each in memories:
            if (fact := read(Spelling(each.name, self._entities(each.about), each.number, each.word))) is None:
                raise Stopped(Verdict.ERROR, f"`remembers` has {each.name!r}, which is nothing that it could remember")
            facts.append(fact)
        return tuple(facts)

    def _entities(self, names: Iterable[str]) -> tuple[Entity, ...]:
        return tuple(map(self._entity, names))

    def _entity(self, name: str) -> Entity:
        if (entity := self._ids.get(name, self._seats.get(name))) is None:
            raise Stopped(Verdict.ERROR, f"{name!r} is neither a player nor the id of a card")
        return entity

    def _on_battlefield(self, name: str) -> Entity:
        if name in self._ids and name not in self._permanents:
            raise Stopped(Verdict.ERROR, f"{name!r} is not on the battlefield")
        return self._entity(name)

    def _seat(self, name: str) -> Seat:
        if name not in self._seats:
            raise Stopped(Verdict.ERROR, f"there is no player {name}")
        return self._seats[name]


def _understood(face: Characteristics) -> Characteristics:
    try:
        reader.abilities(face.abilities)
    except reader.Unsupported as error:
        raise Stopped(Verdict.UNSUPPORTED, f"{face.name or 'an object'} is not supported; {error}") from error
    return face
