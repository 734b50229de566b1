"""Moving objects between zones (CR 400), and the keyword actions that do."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from msgspec.structs import replace

from domain.abilities.casting_abilities import is_exiled_afterwards
from domain.abilities.keywords import Keyword
from domain.abilities.restrictions import (
    CantBeMadeToDiscard,
    CantBeMadeToSacrifice,
    CantBeSacrificed,
    CantEnter,
    DrawsAtMost,
    DrawsFromBottom,
)
from domain.engine.choices import choose_option, confirm, decline
from domain.engine.game import Game
from domain.engine.paired_shuffles import PairedKey
from domain.engine.prompts import Procedure
from domain.engine.proposals import Candidate, ObjectProposal, Proposal, emit_all, perform, rewrite, rewrite_all
from domain.engine.randomness import canonical_order, randomness
from domain.engine.secrecy import in_face_down_order, may_go_by_name
from domain.events.facts import LinkedTo, Relation
from domain.events.objects import (
    BestowEnded,
    CharacteristicsChanged,
    CountersAdded,
    Noted,
    ObjectCeased,
    ObjectMoved,
    Recomputed,
    Revealed,
    Shuffled,
    Verb,
)
from domain.events.players import DrewFromEmptyLibrary
from domain.events.terms import Audience, Entity, ObjectId, ObjectKind, Seat, Zone
from domain.events.values import Characteristics
from domain.mechanics.phasing import release
from domain.rules.counters import RemoveCounters
from domain.rules.permanents import is_bestowed
from domain.rules.replaceable import DrawingCards, what_is_left
from domain.rules.zones.components import in_order
from domain.rules.zones.entering import Enter, entering_face
from domain.rules.zones.graveyard_order import arrange, minding_the_order
from domain.rules.zones.keeping_counters import with_counters_kept
from domain.rules.zones.revealing_draws import reveal_as_drawn
from domain.rules.zones.timestamps import in_timestamp_order
from domain.state.objects import GameObject
from domain.state.signature_spells import is_signature_spell
from domain.state.state import State

_BATTLEFIELD, _GRAVEYARD, _HIDDEN = Zone.BATTLEFIELD, Zone.GRAVEYARD, (Zone.HAND, Zone.LIBRARY)
_IS_COMMANDER = attrgetter("commander")
BOTTOM = 10**9
"""A depth below any library's last card."""


def audience(state: State, zone: Zone, owner: Seat) -> Audience:
    """CR 400.2, 810.5."""
    return () if zone is Zone.LIBRARY else state.team(owner) if zone is Zone.HAND else None


class ZoneChange(ObjectProposal):
    zone: Zone
    verb: Verb = Verb.PUT
    depth: int = 0
    by: Seat | None = None
    """The controller of the spell or ability that causes it."""
    as_payment: bool = False
    """It is a cost that is paid as that resolves (CR 118.12)."""
    reveal: bool = False
    shuffle: bool = False
    seen_by: Audience = None
    """Who may look at it, if it goes into exile face down."""
    counters: tuple[tuple[str, int], ...] = ()
    """Put on it in exile."""
    exiled_with: ObjectId | None = None
    """The permanent whose replacement effect exiles it (CR 607.2b)."""
    timestamped_by: Seat | None = None
    """Who orders the cards of a merged permanent in exile, if something goes by that (CR 730.3b)."""
    enter: Enter | None = None
    """How, if it is to enter the battlefield."""
    became: ObjectId | None = None
    component: int = 0
    others: tuple["ZoneChange", ...] = ()
    """Of a merged permanent: how its other components move."""
    as_card: bool = False
    """It is about the cards in a merged permanent that is a token (CR 730.3e)."""

    def candidates(self, game: Game) -> Iterable[Candidate]:
        """A resolved spell's own come first, and so are the default."""
        found = self.watching(game, None)
        if self.as_card:
            spent = [entry for entry, _ in found]
            as_card = self.watching(game, replace(game.state.objects[self.object], kind=ObjectKind.CARD))
            return [each for each in as_card if each[0] not in spent]
        return (
            sorted(found, key=lambda each: each[0].source != self.object)
            if found and self.verb is Verb.RESOLVE
            else found
        )

    def replaced_by_rule(self, game: Game) -> str:
        obj = game.state.objects[self.object]
        final = self.zone is Zone.GRAVEYARD and obj.zone is Zone.BATTLEFIELD and "finality" in obj.counters
        return "A finality counter exiles it instead." if final else ""

    def put_rule_first(self) -> bool:
        self.zone = Zone.EXILE
        return True

    def stands(self, game: Game) -> bool:
        if self.verb is Verb.SACRIFICE and any(not ban.as_cost for ban, _ in game.rules(CantBeSacrificed, self.object)):
            return False
        obj = game.state.objects.get(self.object)
        if obj and self.verb is Verb.DISCARD and not can_be_made_to_discard(game, obj.owner, self.by):
            return False
        return obj is not None and (obj.kind is not ObjectKind.TOKEN or obj.zone is Zone.BATTLEFIELD)  # CR 111.8

    def prepare(self, game: Game) -> Procedure[Sequence[Proposal]]:
        obj = game.state.objects[self.object]
        if obj.zone is Zone.STACK and is_exiled_afterwards(obj):
            self.zone, self.shuffle = Zone.EXILE, False  # CR 702.34a
        if self.replaced_by_rule(game):
            self.zone = Zone.EXILE  # CR 122.1h
        if (
            (other := game.leaving.get(obj.id))
            and other is not self.zone
            and not (yield from self._prevails(game, other))
        ):
            return ()
        if obj.components and self.zone is not Zone.BATTLEFIELD:
            return (self if self.as_card else (yield from self._by_component(game, obj)),)
        if obj.commander and self.zone is not Zone.STACK and is_signature_spell(game.state, obj.card):
            self.zone = Zone.COMMAND  # Its owner has no choice, and it is never in any other zone.
        elif obj.commander:
            yield from self.offer_command_zone(game, obj.owner, obj.now.name)
        if self.zone is not Zone.BATTLEFIELD:
            return (self,)
        enter = replace(self.enter or Enter(obj.owner), object=obj.id, verb=self.verb, rule=self.rule)
        if CantEnter in game.index.keys and not can_enter(game, obj, enter.printed(game) if enter.face_down else None):
            return ()
        if enter.face is None and not enter.face_down and obj.card:
            enter.face = entering_face(game, obj.id)
        return (yield from rewrite(game, enter))

    def offer_command_zone(self, game: Game, owner: Seat, name: str) -> Procedure[None]:
        """CR 903.9b."""
        if self.zone in (Zone.HAND, Zone.LIBRARY) and game.state.rules.commanders:
            text = f"Put {name} into the command zone instead of your {self.zone}?"
            if (yield from confirm(game, owner, text, self.object)):
                self.zone = Zone.COMMAND

    def _by_component(self, game: Game, obj: GameObject) -> Procedure["ZoneChange"]:
        """CR 730.3, 903.9c. The one that is returned goes where the permanent is said to go."""
        cards = self
        if obj.kind is ObjectKind.TOKEN:
            found = yield from rewrite(game, replace(self, as_card=True))
            cards = next((each for each in found if isinstance(each, ZoneChange)), self)
        places = list(range(len(obj.components)))
        if (seat := cards._arranger(game, obj)) is not None:
            places = yield from in_order(game, seat, obj, places)
            places = places if cards.depth == BOTTOM else places[::-1]
        moves = []
        for place in places:
            part = obj.components[place]
            moves.append(replace(cards if part.card else self, component=place))
            if part.commander:
                yield from moves[-1].offer_command_zone(game, obj.owner, part.up.name or part.card)
        first, *others = sorted(moves, key=lambda each: each.zone is not self.zone)
        return replace(first, others=tuple(others))

    def _prevails(self, game: Game, other: Zone) -> Procedure[bool]:
        """Of an object that is to go to two zones at once, its controller chooses one (CR 400.6)."""
        text, labels = f"Where does {game.state.name(self.object) or 'it'} go?", [self.zone.title(), other.title()]
        return (yield from choose_option(game, self.chooser(game), labels, text, self.object)) == 0

    def _arranger(self, game: Game, merged: GameObject) -> Seat | None:
        """Nobody is asked where the order makes no difference."""
        if self.zone is Zone.GRAVEYARD:
            return merged.owner if merged.owner in minding_the_order(game, ()) else None
        if self.zone is Zone.EXILE:
            return self.timestamped_by
        return merged.owner if self.zone is Zone.LIBRARY and not self.shuffle else None

    def emit(self, game: Game) -> None:
        for each in (self, *self.others):
            each._move(game)
        if self.shuffle or (self.others and any(each.shuffle for each in self.others)):
            shuffle(game, game.state.object(self.object).owner)
        for aura in map(game.state.object, sorted(game.index.attachments)) if game.index.attachments else ():
            if aura.attached_to == self.object and game.state.exists(aura.id) and is_bestowed(aura):
                game.emit(BestowEnded(aura.id, rule="702.103f"))

    def _move(self, game: Game) -> None:
        state = game.state
        obj, self.became = state.object(self.object), state.next_id
        if self.reveal:
            game.emit(Revealed((obj.id,)))
        elif self.verb is Verb.DISCARD and self.zone is Zone.LIBRARY:
            game.emit(CharacteristicsChanged((Recomputed((obj.id,), Characteristics()),), rule="701.9c"))
        if obj.is_ability:
            game.emit(ObjectCeased(obj.id, rule=self.rule))
            return
        depth = 0
        if self.zone is Zone.LIBRARY:
            depth = _beneath(state, obj, self.depth)
        seen_by = self.seen_by if self.zone is Zone.EXILE else audience(game.state, self.zone, obj.owner)
        moved = ObjectMoved(
            obj.id, self.became, obj.zone, self.zone, obj.owner, self.verb, seen_by, depth, rule=self.rule
        )
        if self.verb is Verb.DRAW and self.zone is Zone.HAND and game.drawn_face_down is not None:
            moved = replace(moved, seen_by=(), own=Characteristics(), rule="121.8")
            game.drawn_face_down.append(self.became)
        game.emit(replace(moved, component=self.component) if self.component else with_counters_kept(game, moved))
        if self.zone is Zone.EXILE and (by := state.objects.get(self.exiled_with or 0)) and by.zone is Zone.BATTLEFIELD:
            link(game, by.id, Relation.EXILED, [self.became])
        for kind, amount in self.counters if self.zone is Zone.EXILE else ():
            game.emit(CountersAdded(self.became, kind, amount))
        if seen_by is not None and (obj.components[self.component].down if obj.components else obj.face_down):
            game.emit(Revealed((self.became,), rule="708.9"))


def can_be_made_to_discard(game: Game, seat: Seat, by: Seat | None) -> bool:
    return by is None or by in game.state.team(seat) or not game.ruled(CantBeMadeToDiscard, seat)


def can_be_made_to_sacrifice(game: Game, seat: Seat, by: Seat) -> bool:
    return by in game.state.team(seat) or not game.ruled(CantBeMadeToSacrifice, seat)


def can_enter(game: Game, card: GameObject, face_down: Characteristics | None) -> bool:
    """If it is to be face down, it is turned so before it enters (CR 701.40f, 708.3)."""
    turned = replace(card, now=face_down, face_down=True) if face_down else card
    return not game.ruled(CantEnter, card.id, game.supposing(turned))


class Destroy(ObjectProposal):
    """CR 701.8."""

    regenerable: bool = True

    def stands(self, game: Game) -> bool:
        obj = game.state.objects.get(self.object)
        return obj is not None and Keyword.INDESTRUCTIBLE not in obj.now.abilities

    def replaced_by_rule(self, game: Game) -> str:
        shielded = "shield" in game.state.objects[self.object].counters and not self.rule
        return "Remove a shield counter instead." if shielded else ""

    def prepare(self, game: Game) -> Procedure[Sequence[Proposal]]:
        if self.replaced_by_rule(game):
            return (RemoveCounters(self.object, "shield", 1, rule="122.1c"),)
        return (yield from rewrite(game, ZoneChange(self.object, Zone.GRAVEYARD, Verb.DESTROY, rule=self.rule)))


def move(game: Game, proposals: Iterable[Proposal]) -> Procedure[list[ObjectId]]:
    """Performs changes of zone, and returns the objects that moved, by the ids that they had."""
    proposals = list(proposals)
    if len(proposals) > 1:
        # Not in the order in which they were drawn, whatever moves along with them.
        places = [place for place, proposal in enumerate(proposals) if _leaves_hand_in_sight(game, proposal)]
        named = sorted((proposals[place] for place in places), key=lambda each: game.state.object(each.subject).card)
        for place, proposal in zip(places, named, strict=True):
            proposals[place] = proposal
    outer = game.entering
    game.entering |= {each.object for each in proposals if isinstance(each, ZoneChange) and each.zone is _BATTLEFIELD}
    try:
        final = yield from rewrite_all(game, proposals)
    finally:
        game.entering = outer
    if len(final) > 1:
        final = yield from in_timestamp_order(game, (yield from in_order_of_arrival(game, _hidden_last(game, final))))
    happened = emit_all(game, final)
    moved = [done.object for done in happened if isinstance(done, ZoneChange | Enter) and done.object]
    if any(game.state.object(id).facts for id in moved):
        yield from return_exiled(game, moved)
    return moved


def in_order_of_arrival(game: Game, final: list[Proposal]) -> Procedure[list[Proposal]]:
    """Owners order what goes to a graveyard (CR 404.3), and a shuffle comes before a card is placed (CR 701.24g)."""
    final.sort(key=lambda each: not (isinstance(each, ZoneChange) and each.shuffle))
    buried = [each for each in final if isinstance(each, ZoneChange) and each.zone is _GRAVEYARD]
    minding = minding_the_order(game, [each.object for each in buried]) if len(buried) > 1 else ()
    for seat in filter(minding.__contains__, game.state.in_turn_order() if minding else ()):
        places = {
            each.object: place
            for place, each in enumerate(final)
            if isinstance(each, ZoneChange)
            and each.zone is Zone.GRAVEYARD
            and game.state.object(each.object).owner == seat
        }
        order = [places[id] for id in (yield from arrange(game, seat, places))]
        for place, proposal in zip(sorted(order), [final[place] for place in order], strict=True):
            final[place] = proposal
    return final


def _hidden_last(game: Game, final: list[Proposal]) -> list[Proposal]:
    """Among cards that move in the order of their names, the place of a hidden one would tell of its name."""
    moves = {place: each for place, each in enumerate(final) if isinstance(each, ZoneChange | Enter) and each.object}
    face_down = [place for place, each in moves.items() if _goes_face_down(each)]
    out_of_sight = [place for place, each in moves.items() if isinstance(each, ZoneChange) and each.zone in _HIDDEN]
    if not face_down and len(out_of_sight) in (0, len(moves)):
        return final
    named = may_go_by_name(game.state, (each.subject for each in moves.values()))
    places = {each.subject: place for place, each in moves.items() if each.subject in named}
    pile = in_face_down_order(game, [moves[place].subject for place in face_down if moves[place].subject in named])
    last = [*(place for place in out_of_sight if moves[place].subject in named), *map(places.__getitem__, pile)]
    order = [*sorted(set(places.values()).difference(last)), *last]
    arriving = dict(zip(sorted(order), order, strict=True))
    return [final[arriving.get(place, place)] for place in range(len(final))]


def _goes_face_down(move: ZoneChange | Enter) -> bool:
    return move.face_down if isinstance(move, Enter) else move.zone is Zone.EXILE and move.seen_by is not None


def _leaves_hand_in_sight(game: Game, proposal: Proposal) -> bool:
    leaving = isinstance(proposal, ZoneChange) and proposal.zone is not Zone.LIBRARY
    return leaving and game.state.object(proposal.subject).zone is Zone.HAND


def return_exiled(game: Game, departed: Iterable[ObjectId]) -> Procedure[None]:
    """CR 610.3: what was exiled "until ~ leaves the battlefield" returns at once, without using the stack."""
    holders = list(map(game.state.object, departed))
    for holder in holders if game.state.phased_out else ():
        if holder.id not in game.state.phased_out:
            release(game, holder)
    gone = (holder for holder in holders if holder.id not in game.state.phased_out)
    ids = (id for holder in gone for id in holder.linked(Relation.EXILED_UNTIL_IT_LEAVES))
    objects = list(filter(None, map(game.state.objects.get, ids)))
    yield from move(
        game, [ZoneChange(obj.id, game.state.object(obj.was or obj.id).zone, rule="610.3") for obj in objects]
    )


def _beneath(state: State, card: GameObject, cards: int) -> int:
    """How many objects of its owner's library it lies under, if so many are cards. Tokens are none (CR 111.6)."""
    library = state.players[card.owner].library
    others, depth = len(library) - (card.zone is Zone.LIBRARY), 0
    if cards >= others:
        return others
    for id in (id for id in reversed(library) if id != card.id):
        if not cards:
            break
        depth, cards = depth + 1, cards - (state.objects[id].kind is not ObjectKind.TOKEN)
    return depth


def link(game: Game, source: ObjectId, relation: Relation, objects: Iterable[ObjectId]) -> None:
    """Adds to what a permanent remembers for its linked abilities (CR 607)."""
    if holder := game.state.objects.get(source):
        game.emit(Noted(source, LinkedTo((*holder.linked(relation), *objects), relation)))


class Draw(Proposal):
    """One card (CR 121.2)."""

    player: Seat

    @property
    def subject(self) -> Entity:
        return self.player

    def stands(self, game: Game) -> bool:
        return super().stands(game) and draws_left(game, self.player) != 0

    def prepare(self, game: Game) -> Procedure[Sequence[Proposal]]:
        state, library = game.state, game.state.players[self.player].library
        cards = state.from_top(self.player)
        if DrawsFromBottom in game.index.keys and game.ruled(DrawsFromBottom, self.player):
            cards = reversed([*cards])
        if (id := next(cards, None)) is None:
            return (self,)
        card = state.objects[id]
        drawing = ZoneChange(card.id, Zone.HAND, Verb.DRAW, rule=self.rule)
        if card.commander:
            yield from drawing.offer_command_zone(game, self.player, card.now.name)
        elif state.rules.commanders and any(map(_IS_COMMANDER, map(state.objects.__getitem__, library))):
            yield from decline(game, self.player, "The card that you draw is not your commander.", None, (card.id,))
        return (drawing if drawing.zone is Zone.HAND else replace(drawing, verb=Verb.PUT, rule="903.9b"),)

    def emit(self, game: Game) -> None:
        game.emit(DrewFromEmptyLibrary(self.player))
        game.failed_draws.add(self.player)


def draws_left(game: Game, seat: Seat) -> int | None:
    """How many more cards the player can draw this turn, if there is a limit (CR 121.2b)."""
    if DrawsAtMost not in game.index.keys or not (limits := [rule.count for rule, _ in game.rules(DrawsAtMost, seat)]):
        return None
    drawn = sum(moved.verb is Verb.DRAW and moved.controller == seat for moved in game.state.this_turn(ObjectMoved))
    return max(0, min(limits) - drawn)


def draw(game: Game, seat: Seat, count: int = 1, rule: str = "") -> Procedure[list[ObjectId]]:
    """Returns the cards of the draws that were not replaced (CR 121.6c)."""
    left = (yield from what_is_left(game, DrawingCards(seat, count))) if DrawingCards in game.index.keys else count
    drawn: list[ObjectId] = []
    for _ in range(left):
        for done in (yield from perform(game, [Draw(seat, rule=rule)])):
            if isinstance(done, Draw):
                return drawn
            if isinstance(done, ZoneChange) and done.verb is Verb.DRAW and done.became:
                drawn += [done.became] * (left == count)
                if game.drawn_face_down is None:
                    yield from reveal_as_drawn(game, seat, done.became)
    return drawn


def shuffle(game: Game, seat: Seat) -> None:
    """CR 701.24."""
    order = canonical_order(game.state, seat)
    with randomness(game) as stream:
        start = stream.position
        stream.shuffle(order)
        if isinstance(game.key, PairedKey):
            order = game.key.shuffled(game.state, seat)
        if places := game.guessed_order:
            guessed = iter(sorted(filter(places.__contains__, order), key=places.__getitem__))
            order = [next(guessed) if id in places else id for id in order]
        game.emit(Shuffled(seat, tuple(order), start))
