"""Manual steps that play, move and show cards."""

import re
from collections.abc import Sequence

from domain.abilities.by_hand import instruct
from domain.abilities.casting_abilities import AlternativeCost
from domain.abilities.kinds import Cost
from domain.engine.by_hand.players import checked_cost
from domain.engine.by_hand.steps import ManualAction, Takes, Unfit, at_once, performs, require
from domain.engine.choices import choose_entities
from domain.engine.game import Game
from domain.engine.limits import MOST_BY_HAND
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal
from domain.engine.randomness import at_random, by_name
from domain.engine.secrecy import PUBLIC
from domain.events import by_hand as steps
from domain.events.objects import ObjectCeased, Revealed, Verb
from domain.events.players import ActionPerformed
from domain.events.stack import AbilityAnnounced, AbilityTriggered, Countered
from domain.events.terms import CardType, ObjectId, ObjectKind, Purpose, Seat, Zone
from domain.events.values import Manual, split_manual
from domain.mechanics.faces import face_down
from domain.oracle.by_hand import is_instruction
from domain.oracle.reader import attempt
from domain.rules.casting.permissions import playable_faces
from domain.rules.casting.spells import Casting
from domain.rules.stack.targets import announce_targets, become_targets, has_targets
from domain.rules.turn.actions import LandPlay
from domain.rules.zones.entering import Enter
from domain.rules.zones.zone_changes import BOTTOM, Destroy, ZoneChange, move, shuffle

_FROM = {
    Verb.DESTROY: Zone.BATTLEFIELD,
    Verb.SACRIFICE: Zone.BATTLEFIELD,
    Verb.DISCARD: Zone.HAND,
    Verb.MILL: Zone.LIBRARY,
    Verb.COUNTER: Zone.STACK,
}


@performs(Takes.READABLE, 1, reversible=True)
def announce(manual: ManualAction, step: steps.Announce) -> Procedure[None]:
    (source,) = manual.objects
    line = source.now.abilities[step.line] if 0 <= step.line < len(source.now.abilities) else ""
    parts = split_manual(line)
    require(parts and parts[1] is not Manual.AS_IT_RESOLVES, "that is not an ability that is played by hand")
    require(not source.is_ability, "an ability has no abilities of its own")
    return _announce(manual.game, manual.seat, source.id, line)


def _announce(game: Game, seat: Seat, source: ObjectId, line: str) -> Procedure[None]:
    if game.state.objects[source].seen_by is not None:
        game.emit(Revealed((source,), rule="602.2a"))
    id = game.state.next_id
    if re.match(r"(\[[^]]*\] )?([^.:]* — )?(When|Whenever|At) ", line):
        game.emit(AbilityTriggered(id, source, seat, line))
        return
    script, ctx = game.reader.resolving(line).script, game.context(source, seat, text=line)
    with game.because(game.emit(AbilityAnnounced(id, source, seat, line))):
        if (yield from announce_targets(ctx, script, id)):
            with game:
                become_targets(ctx, script, id)


@performs(Takes.READABLE, 1, reversible=True)
def play(manual: ManualAction, step: steps.Play) -> Procedure[None]:
    game, (card,) = manual.game, manual.objects
    require(card.kind is ObjectKind.CARD and card.zone not in (Zone.BATTLEFIELD, Zone.STACK), "that cannot be played")
    faces = playable_faces(game, card)
    require(0 <= (step.face or 0) < len(faces), "it cannot be played with that face")
    face, printed = faces[step.face or 0]
    if CardType.LAND in printed.types:
        return LandPlay(manual.seat, card.id, face).take(game)
    way = None if step.mana is None else AlternativeCost("by hand", Cost(checked_cost(step.mana)), "By hand")
    casting = Casting(manual.seat, card.id, face, printed, way)
    if reason := casting.reason(game):
        raise Unfit(f"that cannot be cast: {reason.why}")
    return casting.take(game)


@performs(Takes.OBJECTS)
def put(manual: ManualAction, step: steps.Put) -> Procedure[None]:
    for obj in manual.objects:
        _check(step, obj.zone)
        require(obj.zone is not step.zone or step.face_down, "that is already there")
    return _put(manual, step, manual.entities)


def _check(to: steps.Put, origin: Zone) -> None:
    require(to.zone is not Zone.STACK, "a card gets onto the stack by being played")
    require(to.depth >= -1, "a depth is 0 for the top, or -1 for the bottom")
    fits = to.verb is Verb.PUT or (_FROM.get(to.verb) is origin and to.zone is Zone.GRAVEYARD)
    require(fits, f"to {to.verb} is not a way from the {origin} to the {to.zone}")


def _put(manual: ManualAction, to: steps.Put, ids: Sequence[ObjectId]) -> Procedure[None]:
    """Into a library, the first named ends up uppermost."""
    game, proposals = manual.game, list[Proposal]()
    for obj in filter(
        None, map(game.state.objects.get, ids[::-1] if to.zone is Zone.LIBRARY and to.depth >= 0 else ids)
    ):
        if to.verb is Verb.COUNTER:
            game.emit(Countered(obj.id))
        if obj.kind in (ObjectKind.EMBLEM, ObjectKind.DESIGNATION):
            game.emit(ObjectCeased(obj.id))
            continue
        enter = Enter(manual.seat if to.yours else obj.owner, tapped=to.tapped)
        if to.face_down:
            enter.own, enter.face_down = face_down(), True
        depth = BOTTOM if to.depth < 0 else to.depth
        moved = ZoneChange(
            obj.id, to.zone, to.verb, depth, manual.seat, seen_by=(manual.seat,) if to.face_down else None, enter=enter
        )
        proposals.append(Destroy(obj.id) if to.verb is Verb.DESTROY else moved)
    yield from move(game, proposals)


@performs(Takes.PLAYERS)
def take(manual: ManualAction, step: steps.Take) -> Procedure[None]:
    require(step.count > 0, "take at least one card")
    _check(step.to, Zone.LIBRARY)
    return _put(manual, step.to, [id for seat in manual.entities for id in manual.game.state.top(seat, step.count)])


@performs(Takes.PLAYERS, 1)
def search(manual: ManualAction, step: steps.Search) -> Procedure[None]:
    require(step.zone in (Zone.LIBRARY, Zone.HAND), "only a library or a hand is searched")
    require(min(step.most, step.top) >= 0, "a number of cards cannot be negative")
    require(step.zone is Zone.LIBRARY or not (step.top or step.rest), "a hand has no top")
    require(step.top or not step.rest, "only the rest of some top cards can be moved")
    for to in filter(None, (step.to, step.rest)):
        _check(to, step.zone)
    return _search(manual, step)


def _search(manual: ManualAction, step: steps.Search) -> Procedure[None]:
    game, (owner,) = manual.game, manual.entities
    seat, whole = owner if step.theirs else manual.seat, step.zone is Zone.LIBRARY and not step.top
    cards = game.state.top(owner, step.top) if step.top else sorted(game.state.zone(step.zone, owner))
    if whole and seat == owner:
        game.emit(ActionPerformed(seat, "search"))
    if step.zone is Zone.LIBRARY or seat != owner:
        game.emit(Revealed(tuple(cards), (seat,)))
    ordered = step.to.zone is Zone.LIBRARY and step.most > 1
    text = f"Choose what goes to the {step.to.zone}{', from the top down' * ordered}."
    least, purpose = step.most if step.theirs else 0, Purpose.ORDER if ordered else Purpose.OBJECTS
    picked = yield from choose_entities(game, seat, cards, least, step.most, text, purpose=purpose, depends_on=PUBLIC)
    if step.reveal and picked:
        game.emit(Revealed(tuple(picked)))
    shuffles_first = step.to.zone is Zone.LIBRARY
    if whole and shuffles_first:
        shuffle(game, owner)
    yield from _put(manual, step.to, picked)
    if whole and not shuffles_first:
        shuffle(game, owner)
    if step.rest and (rest := [id for id in cards if id not in picked]):
        yield from _put(manual, step.rest, at_random(game, rest, len(rest)) if step.rest.zone is Zone.LIBRARY else rest)


@performs(Takes.PLAYERS, 1)
def look(manual: ManualAction, step: steps.Look) -> Procedure[None]:
    game, (owner,) = manual.game, manual.entities
    require(step.top >= 0, "a number of cards cannot be negative")
    cards = game.state.top(owner, step.top) if step.top else by_name(game.state, game.state.players[owner].hand)
    return at_once(lambda: game.emit(Revealed(tuple(cards), None if step.reveal else (manual.seat,))))


@performs(Takes.READABLE)
def reveal(manual: ManualAction, step: steps.Reveal) -> Procedure[None]:
    allowed = (not obj.face_down or obj.controller == manual.seat for obj in manual.objects)
    require(all(allowed), "only its controller can reveal what is face down")
    return at_once(lambda: manual.game.emit(Revealed(manual.entities)))


@performs(Takes.READABLE, 1, reversible=True)
def follow_instruction(manual: ManualAction, step: steps.Instruct) -> Procedure[None]:
    numbers = re.findall(r"\d+", step.text.replace(",", ""))
    require(all(int(number) <= MOST_BY_HAND for number in numbers), f"a number is at most {MOST_BY_HAND:,}")
    text = step.text.strip().rstrip(".")
    text = text[:1].upper() + text[1:] + ("" if text.endswith('."') else ".")
    require(is_instruction(text, attempt) and not split_manual(text), "that instruction is not understood")
    ctx = manual.context(text)
    require(has_targets(ctx, manual.game.reader.resolving(text).script), "that instruction has too few legal targets")
    return instruct(ctx)
