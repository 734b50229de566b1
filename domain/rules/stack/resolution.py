"""Resolving spells and abilities (CR 608), and putting triggered abilities on the stack (CR 603.3)."""

from collections.abc import Iterable

from domain.abilities.casting_abilities import SPLICED, Afterwards, AlternativeCost
from domain.abilities.context import Context
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Enchant, Spell
from domain.abilities.restrictions import AsItTurns
from domain.abilities.scripts import Script
from domain.engine.choices import ask, choose_option
from domain.engine.game import Game
from domain.engine.prompts import Choose, Option, Procedure
from domain.events.facts import CopiesFlipCard, LinkedTo, Relation, WordChosen
from domain.events.objects import BestowEnded, Merged, ObjectCeased, ObjectMoved, Verb
from domain.events.players import ActionPerformed
from domain.events.slots import Figure, Group, Quantity, Slot
from domain.events.stack import AbilityTriggered, Fizzled, ResolutionBegan, TriggerDropped, TriggerStacked
from domain.events.terms import ObjectId, ObjectKind, Purpose, Seat, Zone
from domain.events.values import Bindings, with_names
from domain.mechanics.ascend import ascend
from domain.rules.combat.defenders import defender_of_returned
from domain.rules.permanents import is_bestowed
from domain.rules.stack.targets import (
    announce_modes,
    announce_targets,
    become_targets,
    drop_illegal_targets,
    has_targets,
)
from domain.rules.stack.team_members import choose_team_members
from domain.rules.zones.entering import UNLOCKS, Enter, carry_over
from domain.rules.zones.zone_changes import ZoneChange, move
from domain.state.halves import card_copied
from domain.state.objects import NO_BINDINGS, GameObject

_KEPT = (Slot.GIFT, Slot.DELVED, Slot.CONVOKED, Quantity.AS_CAST, Quantity.PAID_WITH_LIFE)
"""What a permanent knows of how it was cast (CR 400.7d)."""


def script_of(game: Game, obj: GameObject) -> tuple[str, Script | None]:
    """What an object on the stack does, with the text that says so. Most permanent spells do nothing but enter."""
    if obj.is_ability:
        text = obj.now.abilities[0]
        triggered = obj.kind is ObjectKind.TRIGGERED_ABILITY
        return text, (game.triggered(text, obj.clause) if triggered else game.reader.resolving(text)).script
    abilities = game.abilities(obj)
    if spells := abilities.of(Spell):
        text = "\n".join(spell.text for spell in spells)  # A fused spell has two (CR 702.102d).
        for way in abilities.of(AlternativeCost) if obj.bindings.way else ():
            if way.keyword == obj.bindings.way:
                text = way.reworded(text, game.reader.restated)
        for card in obj.bindings.group(Slot.SPLICED):
            text += SPLICED + game.abilities(game.state.object(card)).of(Spell)[0].text
        return text, game.reader.resolving(text).script
    if text := obj.bindings.way and _own_target(game, obj):
        return text, game.reader.resolving(text).script
    for line, ability in reversed(abilities.lines):  # A later line may narrow the target.
        if isinstance(ability, Enchant):
            return line, ability.script
    return "", None


def _own_target(game: Game, spell: GameObject) -> str:
    """The instruction that gives a mutating creature spell its target (CR 702.140a)."""
    ways = game.abilities(spell).of(AlternativeCost)
    return next((way.target for way in ways if way.keyword == spell.bindings.way), "")


def resolve_top(game: Game) -> Procedure[None]:
    obj = game.state.objects[game.state.stack[-1]]
    text, script = script_of(game, obj)
    ctx = game.context(obj.source or obj.id, obj.controller, obj.bindings, text)
    if obj.kind is ObjectKind.TRIGGERED_ABILITY:
        _find_after_madness(ctx)
    only_if = game.triggered(text, obj.clause).only_if if obj.kind is ObjectKind.TRIGGERED_ABILITY else None
    stopped_by = "608.2a" if only_if and not only_if.holds(ctx) else ""
    if script and script.targets and not stopped_by and not drop_illegal_targets(ctx, script):
        if is_bestowed(obj):
            game.emit(BestowEnded(obj.id, rule="702.103e"))
        elif not _own_target(game, obj):  # CR 702.140b
            stopped_by = "608.2b"
    event = Fizzled(obj.id, rule=stopped_by) if stopped_by else ResolutionBegan(obj.id)
    with game.because(obj.timestamp):
        began = game.emit(event)
    with game.because(began):
        if not stopped_by and not obj.is_ability and not obj.now.is_instant_or_sorcery:
            yield from _enter(game, obj, ctx.bindings)
        elif not stopped_by and script:
            if Keyword.ASCEND in obj.now.abilities:
                ascend(game, obj.controller)
            if game.state.has_teams:
                yield from choose_team_members(ctx, script)
            yield from script.effect.resolve(ctx)
            yield from _afterwards(game, obj.id)
        if obj.id in game.state.objects:
            yield from move(game, [ZoneChange(obj.id, Zone.GRAVEYARD, Verb.RESOLVE, rule="608.2n")])


def _find_after_madness(ctx: Context) -> None:
    """CR 400.7k: a discarded card is still found after madness has put it into a graveyard."""
    seen = (ctx.state.former.get(id) for id in ctx.recall(Slot.IT))
    if left_exile := {obj.id for obj in seen if obj and obj.zone is Zone.EXILE}:
        moves = ctx.state.this_turn(ObjectMoved)
        ctx.follow(moved.object for moved in moves if moved.object in left_exile and moved.rule == "702.35a")


def _afterwards(game: Game, id: ObjectId) -> Procedure[None]:
    """Cipher, epic and paradigm, which end a spell's instructions."""
    spell = game.state.objects.get(id)
    if spell and not spell.is_ability:
        for after in game.abilities(spell).of(Afterwards):
            if id in game.state.objects and (spell.card or after.always):
                yield from follow(game, after.instructions, id, spell.controller)


def follow(game: Game, instructions: str, source: ObjectId, seat: Seat) -> Procedure[None]:
    """Instructions that the rules give in the words of a card."""
    return game.reader.resolving(instructions).script.effect.resolve(game.context(source, seat, text=instructions))


def _enter(game: Game, spell: GameObject, cast: Bindings) -> Procedure[None]:
    """CR 608.3."""
    state = game.state
    values = tuple(each for each in cast.values if isinstance(each, Group | Figure) and each.key in _KEPT)
    kept = Bindings(x=cast.x, way=cast.way, paid=cast.paid, values=values, beneath=spell.bindings.beneath)
    enter = Enter(spell.controller, face=spell.face, sides=spell.sides, bindings=None if kept == NO_BINDINGS else kept)
    if copied := card_copied(state, spell):
        enter.sides, enter.face = copied.faces + copied.forms, copied.faces.index(spell.own)
        enter.facts = (CopiesFlipCard(),) if copied.layout == "flip" else ()
    if exiled := cast.group(Slot.DELVED) + cast.group(Slot.EXILED):
        enter.facts += (LinkedTo(exiled, Relation.EXILED),)  # CR 607.2q
    if spell.card and spell.own != state.cards[spell.card].shown(spell.face):
        enter.own, enter.face_down = spell.own, spell.face_down
    if cast.way == "sneak":  # CR 702.190b
        enter.tapped, enter.defender = True, defender_of_returned(state, cast)
    if cast.targets and cast.targets[0]:
        enter.attached_to = cast.targets[0][0]
    enter.facts += tuple(fact for fact in spell.facts if isinstance(fact, WordChosen | CopiesFlipCard))  # CR 400.7d
    if enter.attached_to is not None and _own_target(game, spell):
        yield from _mutate(game, spell, enter.attached_to)
    else:
        yield from move(game, [ZoneChange(spell.id, Zone.BATTLEFIELD, Verb.RESOLVE, enter=enter)])
    permanent = state.objects.get(state.object(spell.id).became or spell.id)
    if permanent and permanent.zone is Zone.BATTLEFIELD:
        card = state.object(spell.was or spell.id)  # It may have had the keyword only until it was cast.
        for way in dict.fromkeys(game.abilities(spell).of(AlternativeCost) + game.abilities(card).of(AlternativeCost)):
            if way.keyword == cast.way and way.on_entering:
                yield from follow(game, way.on_entering, permanent.id, spell.controller)
        if "Room" in permanent.own.subtypes and enter.face is not None:
            game.emit(ActionPerformed(permanent.controller, UNLOCKS[enter.face], object=permanent.id, rule="709.5h"))


def _mutate(game: Game, spell: GameObject, creature: ObjectId) -> Procedure[None]:
    """CR 702.140c."""
    text = f"Put {spell.now.name} over or under {game.state.name(creature) or 'the face-down creature'}?"
    under = yield from choose_option(game, spell.controller, ("Over", "Under"), text, spell.id)
    if game.state.exists(spell.id) and game.state.exists(creature):
        with game:
            game.emit(Merged(creature, spell.id, on_top=not under))
            carry_over(game, spell.id, creature)


def stack_triggers(game: Game) -> Procedure[None]:
    """CR 603.3b: each player in turn order puts theirs on the stack in the order that they choose, and then those
    that other abilities triggered by triggering. Teammates order theirs together (CR 805.7)."""
    state = game.state
    waiting = list(state.triggers.values())
    numbers = {trigger.n for trigger in waiting}
    for part in ([it for it in waiting if it.cause not in numbers], [it for it in waiting if it.cause in numbers]):
        for team in state.teams_of(state.in_turn_order()) if part else ():
            for trigger in (yield from _order(game, [trigger for trigger in part if trigger.player in team])):
                if not state.players[trigger.player].lost:
                    with game.because(trigger.n):
                        yield from _stack(game, trigger.object)
    for trigger in waiting:
        if trigger.object in state.triggers:
            game.emit(TriggerDropped(trigger.object, rule="800.4d"))


def _order(game: Game, triggers: list[AbilityTriggered]) -> Procedure[list[AbilityTriggered]]:
    """Nobody is asked to order triggers that could only do the same."""
    if len(triggers) < 2 or len({_effect_of(game, trigger) for trigger in triggers}) < 2:
        return triggers
    state, count = game.state, len(triggers)
    seat, *teammates = sorted({trigger.player for trigger in triggers})
    options = tuple(
        Option(
            with_names(trigger.text, state.name(trigger.source)) + " (your teammate's)" * (trigger.player != seat),
            trigger.source if state.exists(trigger.source) else None,
        )
        for trigger in triggers
    )
    whose = " team's" if teammates else ""
    text = f"Put your{whose} triggered abilities on the stack. The last one resolves first."
    prompt = Choose(
        options, count, count, True, seat=seat, purpose=Purpose.TRIGGER_ORDER, text=text, default=(*range(count),)
    )
    _, picks = yield from ask(game, lambda: prompt)
    return [triggers[pick] for pick in picks]


def _effect_of(game: Game, trigger: AbilityTriggered) -> object:
    script = game.triggered(trigger.text, trigger.clause).script
    return (
        trigger.text,
        trigger.player,
        script.uses_source and trigger.source,
        script.uses_bindings and trigger.bindings,
    )


def _stack(game: Game, id: ObjectId) -> Procedure[None]:
    game.emit(TriggerStacked(id))
    obj = game.state.objects[id]
    text, script = script_of(game, obj)
    if script is None or not (script.targets or script.modal):
        return
    ctx = game.context(obj.source or id, obj.controller, obj.bindings, text)
    if has_targets(ctx, script, id):
        yield from announce_modes(ctx, script, id)
        if (yield from announce_targets(ctx, script, id)):
            with game:
                become_targets(ctx, script, id)
            return
    if id in game.state.objects:
        game.emit(ObjectCeased(id, rule="603.3d"))


def as_it_turns(game: Game, ids: Iterable[ObjectId], *, face_up: bool) -> Procedure[None]:
    """What is done as permanents are turned face up (CR 614.1e) or transform (CR 712.20)."""
    for id in filter(game.state.exists, ids):
        for rule, ctx in list(game.rules(AsItTurns, id)):
            if rule.face_up is face_up:
                yield from follow(game, rule.instructions, id, ctx.controller)
