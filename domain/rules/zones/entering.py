"""Entering the battlefield (CR 614.12), for cards and for tokens (CR 111)."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import field
from msgspec.structs import replace

from domain.abilities.ability_set import Abilities
from domain.abilities.attaching_restrictions import AsItAttaches
from domain.abilities.changes import Change, GainAbilities, Layer, LoseAbilities
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Enchant, Standing
from domain.abilities.scripts import Outlasting
from domain.abilities.selectors import Source
from domain.engine.choices import choose_entities
from domain.engine.game import SUPPOSED, Game
from domain.engine.index import of_effect
from domain.engine.limits import MOST_PERMANENTS
from domain.engine.prompts import Procedure
from domain.engine.proposals import Candidate, Proposal, rewrite, rewrite_all
from domain.engine.secrecy import PUBLIC
from domain.events.facts import CopiesFlipCard, Flipped, LinkedTo, ObjectFact, Relation
from domain.events.game import TokensWithheld
from domain.events.objects import (
    Attached,
    CountersAdded,
    EffectBegan,
    EffectEnded,
    Merged,
    ObjectCreated,
    ObjectMoved,
    Verb,
)
from domain.events.stack import AbilityTriggered
from domain.events.terms import CardType, Entity, ObjectId, ObjectKind, Seat, Zone
from domain.events.values import Bindings, Characteristics, Clause, Expiry, LastingEffect
from domain.mechanics.preparing import prepare
from domain.rules.combat.defenders import defenders
from domain.rules.combat.joining import can_be_attacking, join_attack, start_blocking
from domain.rules.continuous import layers
from domain.rules.counters import AddCounters
from domain.rules.permanents import chosen_as_it_attaches, may_attach, refuses
from domain.rules.zones.keeping_counters import with_counters_kept
from domain.state.halves import LOCKED, are_doors
from domain.state.objects import NO_BINDINGS, GameObject

_GIVING_ABILITIES = (Layer.COPY, Layer.TEXT, Layer.ABILITIES)
_ON_BATTLEFIELD = Zone.BATTLEFIELD
DOUBLE_FACED = ("transform", "modal_dfc")
UNLOCKS = ("unlock the left door", "unlock the right door")


class Enter(Proposal):
    controller: Seat
    object: ObjectId | None = None
    token: Characteristics | None = None
    verb: Verb = Verb.PUT
    tapped: bool = False
    attacking: bool = False
    may_attack: tuple[Entity, ...] = ()
    """If its defender was chosen from among only these. Each further token gets a choice of its own."""
    face: int | None = None
    own: Characteristics | None = None
    """What it enters as, if not its face."""
    sides: tuple[Characteristics, ...] = ()
    """For a double-faced token or a copy of a Room, of which `own` or `token` is number `face`."""
    face_down: bool = False
    counters: tuple[tuple[str, int], ...] = ()
    facts: tuple[ObjectFact, ...] = ()
    gains: tuple[str, ...] = ()
    """Instructions, each with one lasting effect that begins as it enters."""
    effects: tuple[LastingEffect, ...] = ()
    """They begin as it enters, each on `SUPPOSED` or on another permanent."""
    being: Standing | None = None
    """What the effect that puts it there says that it is (CR 611.2e). That effect sees to its lasting."""
    bindings: Bindings | None = None
    attached_to: Entity | None = None
    hosts: tuple[Entity, ...] | None = None
    """If it may enchant only one of these."""
    defender: Entity | None = None
    blocking: ObjectId | None = None
    ways: tuple[Callable[["Enter"], Procedure[None]], ...] = ()
    """What the effect that puts it there adds, once it is known what it enters as."""
    prepared: bool = False
    beneath: "Enter | None" = None
    """If it is a copy only for a time: how it would have entered otherwise."""
    copy_lasts: str = ""
    """That time, in the words of a duration."""
    reflexive: tuple[tuple[str, Bindings], ...] = ()
    """Abilities that trigger because of how it enters (CR 603.12)."""
    before_copying: tuple[tuple[tuple[str, int], ...], tuple[tuple[str, Bindings], ...]] | None = None
    """Its `counters` and `reflexive` without what a copy effect added to them."""
    creator: Seat | None = None
    """The owner of a token that enters under another player's control (CR 111.2)."""
    uses_up: tuple[int, ...] = ()
    """The effects that end as it enters."""
    melded_with: ObjectId | None = None
    """The other card of a meld pair (CR 701.42a)."""
    became: ObjectId | None = None

    @property
    def subject(self) -> Entity:
        return self.object or SUPPOSED

    def chooser(self, game: Game) -> Seat:
        return self.controller

    def printed(self, game: Game) -> Characteristics:
        if given := self.own or self.token:
            return given
        obj = game.state.objects[self.subject]
        return game.state.cards[obj.card].shown(self.face) if obj.card else obj.own

    def stands(self, game: Game) -> bool:
        if not game.state.exists(self.controller) or not (self.token or game.state.exists(self.subject)):
            return False
        if self.melded_with is not None:
            return game.state.exists(self.melded_with)
        transformed = self.face and Flipped() not in self.facts
        if transformed and self.object and not (self.sides or game.state.sides(game.state.objects[self.object])):
            return False  # CR 712.14a
        return not self.printed(game).is_instant_or_sorcery  # CR 400.4a

    def as_it_would_be(self, game: Game) -> GameObject:
        """With its own static abilities and the effects that would apply to it there."""
        face, who = self.printed(game), self.controller
        kind, owner = (
            (ObjectKind.TOKEN, who) if self.token else (ObjectKind.CARD, game.state.objects[self.subject].owner)
        )
        obj = GameObject(SUPPOSED, kind, "", owner, _ON_BATTLEFIELD, face, face, who, who, len(game.state.log) + 1)
        obj.facts, obj.bindings, obj.was = self.facts, self.bindings or NO_BINDINGS, self.object
        obj.face_down, obj.commander = self.face_down, not self.token and game.state.objects[self.subject].commander
        own = [entry for entry in game.own(obj, Change) if entry.holder.subject == Source()]
        if self.verb is Verb.RESOLVE:  # CR 400.7a, 614.12: what the spell was given comes with it.
            given = (
                e for e in game.index.about(Change, (self.subject,)) if e.effect and self.object in e.effect.affected
            )
            own += [entry if entry.only is None else replace(entry, only=(SUPPOSED,)) for entry in given]
        for effect in self.effects:
            clause = game.reader.resolving(effect.clause.text).script.clause(effect.clause.words)
            own += [of_effect(effect, watch) for watch in clause.watches(()) if watch.key is Change]
        for text in self.gains:
            effect = _effect(game, text, SUPPOSED, who)
            watches = _clause(game, text).watches(effect.amounts)
            own += [of_effect(effect, watch) for watch in watches if watch.key is Change]
        if being := self.being:
            effect = for_good(game, Clause(""), SUPPOSED, who)
            own += [of_effect(effect, watch) for watch in being.watches() if watch.key is Change]
        return layers.compute(game, [obj], own).get(SUPPOSED, obj)

    def candidates(self, game: Game) -> Iterable[Candidate]:
        printed = game.reader.abilities(self.printed(game).abilities)
        if not (Enter in game.index.keys or Enter in printed.keys or self._may_gain_a_replacement(game, printed)):
            return
        obj = self.as_it_would_be(game)
        yield from self.watching(game, obj)
        for entry in game.index.about(Enter, (self.subject,)) if self.verb is Verb.RESOLVE else ():
            if entry.effect and self.object in entry.effect.affected:  # CR 614.12: it was given to the spell.
                yield entry, entry.context(game)
        for entry in game.own(obj, Enter):
            ctx = entry.context(game, game.supposing(obj))
            ctx.bindings = Bindings(x=obj.bindings.x)  # CR 107.3m
            if entry.holder.subject == Source() and entry.covers(SUPPOSED, ctx):
                yield entry, ctx

    def _may_gain_a_replacement(self, game: Game, own: Abilities) -> bool:
        """Most effects, such as anthems and those that grant flying, cannot give it one. That spares the layers."""
        if Change not in game.index.keys and Change not in own.keys:
            return False
        changes = [entry.node for entry in game.index.about(Change, (self.subject,))]
        changes += [watch.node for _, watch in own.watches.get(_ON_BATTLEFIELD, ()) if watch.key is Change]
        return bool(self.effects or self.gains or self.being) or any(
            Enter in game.reader.abilities(change.lines).keys
            if type(change) is GainAbilities
            else change.layer in _GIVING_ABILITIES
            for change in changes
        )

    def prepare(self, game: Game) -> Procedure[Sequence[Proposal]]:
        for way in self.ways:
            yield from way(self)
        face, seat = self.as_it_would_be(game).now if self.being else self.printed(game), self.controller
        if "Aura" in face.subtypes and not (yield from self._find_host(game)):
            return ()
        host = None if "Aura" in face.subtypes else self.attached_to
        if host is not None and not may_attach(game, self.as_it_would_be(game), host):
            self.attached_to = None  # CR 301.5e
        if self.attached_to is not None and AsItAttaches in game.reader.abilities(face.abilities).keys:
            self.facts += tuple((yield from chosen_as_it_attaches(game, self.as_it_would_be(game))))
        if (intrinsic := tuple(_intrinsic_counters(face))) and not self._loses_all_abilities(game):
            self.counters += intrinsic
        if face.defense and CardType.BATTLE in face.types:
            text = f"Choose an opponent to protect {face.name}."
            protector = yield from choose_entities(game, seat, game.state.opponents(seat), 1, 1, text)
            self.facts += (LinkedTo(tuple(protector), Relation.PROTECTOR),)
        if self.attacking or self.defender is not None:
            self.defender = yield from self._find_defender(game)
        if self.counters:
            obj, totals = self.as_it_would_be(game), dict[str, int]()
            for kind, amount in self.counters:
                totals[kind] = totals.get(kind, 0) + amount
            final = yield from rewrite_all(
                game, [AddCounters(SUPPOSED, *item, entering=obj) for item in totals.items()]
            )
            self.counters = tuple((added.kind, added.amount) for added in final if isinstance(added, AddCounters))
        return (self,)

    def _loses_all_abilities(self, game: Game) -> bool:
        changes = game.index.about(Change, (SUPPOSED,))
        if not (losses := [e for e in changes if isinstance(e.node, LoseAbilities) and e.node.lines is None]):
            return False
        state = game.supposing(self.as_it_would_be(game))
        return any(entry.covers(SUPPOSED, entry.context(game, state)) for entry in losses)

    def _find_defender(self, game: Game) -> Procedure[Entity | None]:
        """CR 506.3a-f, 508.4."""
        state, seat, obj = game.state, self.controller, self.as_it_would_be(game)
        if not can_be_attacking(state, obj):
            return None
        if self.defender is not None:
            return self.defender if self.defender in defenders(state, seat) else None
        text = f"Choose what {obj.now.name} is attacking."
        open_ = [each for each in defenders(state, seat) if not self.may_attack or each in self.may_attack]
        return next(iter((yield from choose_entities(game, seat, open_, 1, 1, text))), None)

    def possible_hosts(self, game: Game, aura: GameObject) -> list[Entity]:
        """For the Aura as it would be."""
        ctx = game.context(SUPPOSED, self.controller)
        ctx.state = game.supposing(aura)
        described = [host for enchant in game.abilities(aura).of(Enchant) for host in enchant.what.select(ctx)]
        hosts = [host for host in dict.fromkeys(described) if may_attach(game, aura, host)]
        return [host for host in hosts if self.hosts is None or host in self.hosts]

    def _find_host(self, game: Game) -> Procedure[bool]:
        """CR 303.4f-i. An Aura with nothing to enchant stays where it is."""
        aura = self.as_it_would_be(game)
        if self.attached_to is not None:
            if self.verb is Verb.RESOLVE:
                return not refuses(game, self.attached_to, aura)
            return may_attach(game, aura, self.attached_to)
        hosts = self.possible_hosts(game, aura)
        chosen = yield from choose_entities(
            game, self.controller, hosts, 1, 1, f"Choose what {aura.now.name} enchants.", depends_on=PUBLIC
        )
        self.attached_to = chosen[0] if chosen else None
        return bool(chosen)

    def emit(self, game: Game) -> None:
        state, who = game.state, self.controller
        id = self.became = state.next_id
        itself = self.beneath or self
        if self.token:
            created = ObjectCreated(id, ObjectKind.TOKEN, who, _ON_BATTLEFIELD, itself.printed(game), self.tapped)
            if self.creator is not None:
                created = replace(created, owner=self.creator, controller=who)
            created = replace(created, bindings=self.bindings) if self.bindings else created
            game.emit(replace(created, facts=self.facts, sides=itself.sides, face=itself.face))
        else:
            old = state.objects[self.subject]
            moved = ObjectMoved(self.subject, id, old.zone, _ON_BATTLEFIELD, who, self.verb, rule=self.rule)
            if self.verb is Verb.RESOLVE and who == old.controller != old.default_controller:
                moved = replace(moved, default_controller=old.default_controller)
            moved = with_counters_kept(game, moved)
            moved = replace(moved, tapped=self.tapped, face=itself.face, own=itself.own, face_down=self.face_down)
            game.emit(replace(moved, facts=self.facts, bindings=self.bindings, sides=itself.sides))
        if self.verb is Verb.RESOLVE:
            carry_over(game, self.subject, id)
        if self.melded_with is not None:
            game.emit(Merged(id, self.melded_with, melded=True))
        if self.beneath:
            halves = self.sides if are_doors(self.sides) or CopiesFlipCard() in self.facts else ()
            copy = Bindings(copied=self.printed(game), halves=halves)
            copying = _effect(game, f"~ becomes a copy of a permanent {self.copy_lasts}.", id, who)
            game.emit(EffectBegan(replace(copying, bindings=copy)))
        for text, noted in self.reflexive:
            game.emit(AbilityTriggered(state.next_id, id, who, text, noted))
        for begun in self.effects:
            affected = tuple(id if each == SUPPOSED else each for each in begun.affected)
            game.emit(EffectBegan(replace(begun, id=state.next_id, source=id, affected=affected)))
        for text in self.gains:
            game.emit(EffectBegan(_effect(game, text, id, who)))
        for effect in filter(state.effects.__contains__, self.uses_up):
            game.emit(EffectEnded(effect))
        for kind, amount in self.counters:
            game.emit(CountersAdded(id, kind, amount))
        if self.prepared:
            prepare(game, id)
        if self.attached_to is not None and state.exists(self.attached_to):
            game.emit(Attached(id, self.attached_to))
        if self.defender is not None:
            join_attack(game, id, self.defender)
        if self.blocking is not None:
            start_blocking(game, id, (self.blocking,), entered=True)


def carry_over(game: Game, spell: ObjectId, permanent: ObjectId) -> None:
    """CR 400.7a: effects on a spell go on applying to the permanent."""
    for effect in [effect for effect in game.state.effects.values() if spell in effect.affected]:
        game.emit(EffectBegan(replace(effect, id=game.state.next_id, affected=(permanent,)), rule="400.7a"))


def _intrinsic_counters(face: Characteristics) -> Iterator[tuple[str, int]]:
    """Those that it enters with by an ability that comes with its type."""
    if face.loyalty and CardType.PLANESWALKER in face.types:
        yield "loyalty", face.loyalty  # CR 306.5b
    if "Saga" in face.subtypes:
        yield "lore", 1  # CR 714.3a
    if face.defense and CardType.BATTLE in face.types:
        yield "defense", face.defense  # CR 310.4b


def _clause(game: Game, instruction: str) -> Outlasting:
    return game.reader.resolving(instruction).script.clause("")


def _effect(game: Game, instruction: str, on: ObjectId, controller: Seat) -> LastingEffect:
    """The instruction's one lasting effect."""
    ends = Expiry.END_OF_TURN if instruction.endswith("until end of turn.") else Expiry.NEVER
    standings = (node for node in _clause(game, instruction).walk() if isinstance(node, Standing))
    amounts = tuple(amount.value(game.context(on, controller)) for each in standings for amount in each.amounts())
    return replace(for_good(game, Clause(instruction), on, controller), expiry=ends, amounts=amounts)


def entering_face(game: Game, id: ObjectId) -> int | None:
    """Unless told otherwise: a Room locked (CR 709.5d), daybound by night turned (CR 702.145b)."""
    faces = game.state.sides(game.state.objects[id])
    if faces and "Room" in faces[0].subtypes:
        return LOCKED
    return 1 if faces and game.state.night and Keyword.DAYBOUND in faces[0].abilities else None


class CreateTokens(Proposal):
    """CR 701.7."""

    token: Enter
    amount: int
    followed_up: dict[object, Enter | None] = field(default_factory=dict)
    """Shared by the tokens of one instruction: the effects that act only once for them all, with any token that was
    chosen then."""

    @property
    def subject(self) -> Entity:
        return self.token.controller

    def stands(self, game: Game) -> bool:
        """CR 614.7: with none to create, there is nothing to replace."""
        return self.amount > 0 and super().stands(game)

    def prepare(self, game: Game) -> Procedure[Sequence[Proposal]]:
        tokens: list[Proposal] = []
        amount = min(self.amount, max(0, MOST_PERMANENTS - len(game.state.battlefield)))
        if amount < self.amount:
            game.emit(TokensWithheld(self.token.controller, self.amount - amount))
        for nth in range(amount):
            anew = nth and self.token.may_attack
            token = replace(self.token, attacking=True, defender=None) if anew else replace(self.token)
            tokens += yield from rewrite(game, token)
        return tokens


def for_good(game: Game, clause: Clause, on: ObjectId, controller: Seat) -> LastingEffect:
    id, turn = game.state.next_id, game.state.turn
    return LastingEffect(id, clause, on, controller, Expiry.NEVER, turn, NO_BINDINGS, (on,))
