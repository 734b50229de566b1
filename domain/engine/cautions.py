"""What a player would want to be told before an answer is taken. It changes nothing, and reads no hidden card."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.abilities.amounts import X
from domain.abilities.changes import GainAbilities, ModifySize
from domain.abilities.context import Context
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import Offer
from domain.abilities.effects.permanents import AddCounters
from domain.abilities.filters import ControlledBy, OwnedBy
from domain.abilities.kinds import Enchant, Static, Triggered
from domain.abilities.node import Effect
from domain.abilities.patterns import Enters
from domain.abilities.picks import Chosen, Target
from domain.abilities.printed_words import mode_labels
from domain.abilities.scripts import Script
from domain.abilities.selectors import Attached, PlayerSelector, Source
from domain.engine.game import Game
from domain.engine.prompts import Choose, Picks, Prompt
from domain.events.terms import Entity, ObjectId, Purpose, Seat, Zone, is_player
from domain.events.values import Stops
from domain.oracle.hints import is_harmful
from domain.rules.casting.activating import Activation
from domain.rules.casting.spells import Casting
from domain.rules.mana.losing import ConvertsLostMana, due_to_be_lost
from domain.rules.stack.resolution import script_of
from domain.rules.stack.targets import candidates, open_modes
from domain.rules.turn.actions import Playable
from domain.rules.turn.special_actions import SpecialAction


def caution(game: Game, prompt: Prompt, picks: Picks, stops: Stops | None = None) -> str | None:
    """Of a legal answer to the open prompt, with the stops that it sets."""
    if prompt.purpose is not Purpose.PRIORITY:
        return _about_announcing(game, prompt, picks) if prompt.cancellable else None
    offered = game.offered or []
    if picks:
        return _about_playing(game, offered[picks[0]])
    skips = stops is not None and stops.pass_turn == game.state.turn
    return _about_passing(game, prompt.player, offered) if skips or not game.state.stack else None


def _about_passing(game: Game, seat: Seat, offered: Sequence[Playable]) -> str | None:
    lost = due_to_be_lost(game, game.state.players[seat])
    if not lost or any(game.rules(ConvertsLostMana, seat)):
        return None
    costs = (play.bill(game).mana for play in offered if isinstance(play, Casting | Activation | SpecialAction))
    types = {mana.type for mana in lost}
    # What could be played once the stack is empty is not known yet.
    if not game.state.stack and not any(symbol in "X123456789" or symbol in types for cost in costs for symbol in cost):
        return None
    return f"You will lose {sum(mana.count for mana in lost)} unspent mana that you could still use."


def _about_playing(game: Game, play: Playable) -> str | None:
    if isinstance(play, Casting):
        ctx = play.proposed(game)
        text, script = script_of(game, ctx.this)
        ctx, itself = replace(ctx, text=text), play.card
    elif isinstance(play, Activation):
        ctx, script, itself = play.bill(game).ctx, play.entry.node.script, None
    else:
        return None
    return _harm_in_every_mode(ctx, script, itself) or (_about_entering(ctx) if isinstance(play, Casting) else None)


def _about_entering(ctx: Context) -> str | None:
    """A trigger that a permanent spell is sure to cause, and that its player could not decline."""
    triggers = [each for each in ctx.game.abilities(ctx.this).of(Triggered) if _follows_entering(each)]
    if not triggers:
        return None
    objects = ctx.state.objects.copy()
    objects[ctx.source] = replace(ctx.this, zone=Zone.BATTLEFIELD)
    entered = replace(ctx, state=replace(ctx.state, objects=objects, battlefield=[*ctx.state.battlefield, ctx.source]))
    harms = (_harm_in_every_mode(replace(entered, text=each.text), each.script, None) for each in triggers)
    return next((f"When it enters, {harm}" for harm in harms if harm), None)


def _follows_entering(trigger: Triggered) -> bool:
    certain = trigger.only_if is None and not trigger.script.contains(Offer)
    return certain and Enters(Source()) in trigger.patterns and bool(trigger.script.targets)


def _harm_in_every_mode(ctx: Context, script: Script | None, itself: ObjectId | None) -> str | None:
    if script is None or any(target.contains(X) for target in script.targets):
        return None
    modes: list[int | None] = [*open_modes(ctx, script, itself)]
    harms = [_harm(ctx, script, mode, itself) for mode in modes or [None]]
    return harms[0] if all(harms) else None


def _about_announcing(game: Game, prompt: Prompt, picks: Picks) -> str | None:
    """Modes, or a value of X, can leave a spell only targets that its player never meant it for."""
    obj = game.state.objects.get(game.state.stack[-1]) if game.state.stack else None
    if obj is None or obj.id != prompt.source or prompt.purpose not in (Purpose.MODES, Purpose.NUMBER):
        return None
    text, script = script_of(game, obj)
    if script is None:
        return None
    ctx = game.context(obj.source or obj.id, obj.controller, obj.bindings, text)
    depends_on_x = any(target.contains(X) for target in script.targets)
    if isinstance(prompt, Choose) and script.modal and not depends_on_x:
        labels = mode_labels(script.modal.labels, text)
        harms = (_harm(ctx, script, labels.index(prompt.options[pick].label), obj.id) for pick in picks)
        return next(filter(None, harms), None)
    if prompt.purpose is Purpose.NUMBER and depends_on_x and not script.modal:
        return _harm(ctx.with_x(picks[0]), script, None, obj.id)
    return None


def _harm(ctx: Context, script: Script, mode: int | None, itself: ObjectId | None) -> str | None:
    targets = [target for target in script.targets if target.mode in (None, mode)]
    if not targets:
        return _sweeps_only_own(ctx, script.modal.modes[mode] if script.modal and mode is not None else script.effect)
    for target in filter(_is_freely_aimed, targets):
        harmful = _verdict(ctx, script, target)
        if harmful is not None and (aims := _all_on_one_side(ctx, candidates(ctx, target, itself), own=harmful)):
            return f"{ctx.this.now.name or 'This'} can only target {_named(ctx, aims, own=harmful)}."
    return None


def _is_freely_aimed(target: Target) -> bool:
    """One such as "target creature you control" is meant for its own player."""
    limited = target.among.contains((ControlledBy, OwnedBy)) or target.depends_on_others
    return not (limited or target.optional or target.only_if or target.by_opponent or target.chooser)


def _verdict(ctx: Context, script: Script, target: Target) -> bool | None:
    """Whether it is bad to be the target. Only a plain boost counts as good: to untap an attacker may be a defence."""
    abilities = ctx.game.abilities(ctx.this)
    if any(enchant.script == script for enchant in abilities.of(Enchant)):
        effects = (effect for static in abilities.of(Static) for effect in static.effects if effect.contains(Attached))
        # An ability that it grants may be a drawback, such as defender.
        qualities = (each for effect in effects for each in effect.qualities if not isinstance(each, GainAbilities))
        verdicts = set(map(is_harmful, qualities)) - {None}
        return verdicts.pop() if len(verdicts) == 1 else None
    if target.harmful is False and not script.contains((ModifySize, GainAbilities, AddCounters)):
        return None
    return target.harmful


def _sweeps_only_own(ctx: Context, effect: Effect) -> str | None:
    """An instruction such as "destroy all creatures", with nothing else to it."""
    groups = [node for node in effect.walk() if isinstance(node, Objects)]
    alone = not any(isinstance(node, Effect | PlayerSelector | Chosen) for node in list(effect.walk())[1:])
    if not (alone and len(groups) == 1 and groups[0].zones == (Zone.BATTLEFIELD,) and is_harmful(effect)):
        return None
    if effect.contains(X) or not (hit := _all_on_one_side(ctx, groups[0].scan(ctx), own=True)):
        return None
    return f"{ctx.this.now.name or 'This'} would only affect {_named(ctx, hit, own=True)}."


def _all_on_one_side(ctx: Context, entities: Iterator[Entity], *, own: bool) -> list[Entity]:
    """None of them, unless they are all the controller's or else all opponents' permanents and spells."""
    found, side = [], [ctx.controller] if own else ctx.state.opponents(ctx.controller)
    for entity in entities:
        if is_player(entity):
            fits = own and entity == ctx.controller
        else:
            obj = ctx.state.object(entity)
            fits = obj.zone in (Zone.BATTLEFIELD, Zone.STACK) and obj.controller in side
        if not fits:
            return []
        found.append(entity)
    return found


def _named(ctx: Context, entities: Sequence[Entity], *, own: bool) -> str:
    objects = [ctx.state.object(entity) for entity in entities if not is_player(entity)]
    if not objects:
        return "you"
    if list(entities) == [ctx.source]:
        return "itself"
    if len(entities) == 1 and (name := objects[0].now.name):
        return f"your own {name}" if own else f"an opponent's {name}"
    if len(objects) < len(entities):
        return "you and what you control"
    return "what you control" if own else "what your opponents control"
