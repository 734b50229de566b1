"""Manual steps that make and change permanents."""

import re

from domain.abilities.effects.permanents import CreateToken
from domain.abilities.selectors import Source
from domain.cards.facts import FaceFacts
from domain.engine.by_hand.steps import ManualAction, Takes, Unfit, at_once, performs, require
from domain.engine.limits import MOST_BY_HAND, MOST_PERMANENTS
from domain.engine.prompts import Procedure
from domain.engine.proposals import perform
from domain.events import by_hand as steps
from domain.events.objects import Attached, EffectEnded
from domain.events.terms import COLORS, CardType, Seat, Zone, is_player
from domain.events.values import Bindings, Characteristics, Manual
from domain.mechanics.faces import Flip, Transform, TurnOver
from domain.oracle.assisted import assisted_face
from domain.oracle.by_hand import is_instruction
from domain.oracle.reader import attempt
from domain.rules.copying import copy_on_stack, enter_as_copy
from domain.rules.permanents import Untap, attach_all, may_attach, tap
from domain.rules.zones.entering import DOUBLE_FACED, CreateTokens, Enter

_SUBJECT = "target permanent"


@performs(Takes.PLAYERS)
def create_tokens(manual: ManualAction, step: steps.Tokens) -> Procedure[object]:
    require(step.count > 0, "create at least one token")
    token = _described(step) if step.type_line else _predefined(manual, step.name)
    orders = [CreateTokens(Enter(seat, token=token, tapped=step.tapped), step.count) for seat in manual.entities]
    return perform(manual.game, orders)


def _predefined(manual: ManualAction, name: str) -> Characteristics:
    if is_instruction(text := f"Create a {name.title()} token.", attempt):
        for node in manual.game.reader.resolving(text).script.walk():
            if isinstance(node, CreateToken):
                return node.token
    raise Unfit("there is no predefined token with that name: give a type line")


def _described(step: steps.Tokens) -> Characteristics:
    fits = re.fullmatch(r"[\w' —-]+", steps.REFERENCE.sub("x", step.type_line))
    require(fits, "write the type line like Artifact Creature — Thopter")
    require(set(step.colors) <= set(COLORS), f"colors are letters of {COLORS}")
    require("\n" not in step.name and "[" not in step.text, "a name is one line, and rules text has no brackets")
    type_line = re.sub(r" -+ ", " — ", step.type_line)
    name = step.name.strip() or f"{type_line.partition('—')[2].strip()} Token".strip()  # CR 111.4
    power, toughness = (None if size is None else str(size) for size in (step.power, step.toughness))
    colors = "".join(color for color in COLORS if color in step.colors)
    token = assisted_face(FaceFacts(name, type_line, "", step.text, colors, power, toughness))
    require(token.types and not token.is_instant_or_sorcery, "a token needs a permanent's type, such as Creature")
    require(CardType.CREATURE not in token.types or None not in (power, toughness), "a creature needs its size")
    return token


@performs(Takes.READABLE, 1)
def copy(manual: ManualAction, step: steps.Copy) -> Procedure[object]:
    game, (original,) = manual.game, manual.objects
    require(step.count > 0, "make at least one copy")
    if original.zone is not Zone.STACK:
        require(original.own.types, "that cannot be copied")
        return perform(game, [CreateTokens(enter_as_copy(manual.context(), Enter(manual.seat), original), step.count)])

    require(len(game.state.stack) + step.count <= MOST_PERMANENTS, f"the stack holds at most {MOST_PERMANENTS:,}")

    def copies() -> Procedure[None]:
        for _ in range(step.count):
            yield from copy_on_stack(game, manual.seat, original, retarget=True)

    return copies()


@performs(Takes.PERMANENTS)
def tap_or_untap(manual: ManualAction, step: steps.Tap) -> Procedure[object]:
    game, ids = manual.game, manual.entities
    return perform(game, map(Untap, ids)) if step.untap else at_once(lambda: tap(game, ids))


@performs(Takes.PERMANENTS)
def resize(manual: ManualAction, step: steps.Resize) -> Procedure[None]:
    size = "has base power and toughness {}/{}" if step.base else "gets {:+}/{:+}"
    text = _lasting(f"{_SUBJECT} {size.format(step.power, step.toughness)}", step.lasting)
    require(is_instruction(text, attempt), "a base power or toughness cannot be negative")
    return _affect(manual, text, manual.seat)


@performs(Takes.PERMANENTS)
def grant(manual: ManualAction, step: steps.Grant) -> Procedure[None]:
    ability = step.ability.strip()
    require(ability and not re.search(r'["\n[]', ability), "an ability is one line, without quotes or brackets")
    numbers = re.findall(r"\d+", steps.REFERENCE.sub("", ability))
    require(all(int(n) <= MOST_BY_HAND for n in numbers), f"a number is at most {MOST_BY_HAND:,}")
    sentence = ability.rstrip(".") + "."
    wordings = [ability[0].lower() + ability[1:], f'"{sentence}"', f'"{Manual.ANY_TIME}{sentence}"']
    for wording in wordings[: 1 if step.lose else None]:
        if wording.startswith('"') or not re.search("[.:]", wording):
            text = _lasting(f"{_SUBJECT} {'loses' if step.lose else 'gains'} {wording}", step.lasting)
            if is_instruction(text, attempt):
                return _affect(manual, text, manual.seat)
    raise Unfit("only a keyword or all abilities can be lost" if step.lose else "that ability cannot be given")


@performs(Takes.PERMANENTS)
def give_control(manual: ManualAction, step: steps.Control) -> Procedure[None]:
    require(step.player in manual.game.state.in_turn_order(), "that player is not in the game")
    return _affect(manual, _lasting(f"gain control of {_SUBJECT}", step.lasting), step.player)


def _lasting(words: str, for_good: bool) -> str:
    """A lasting effect is named by its text, so these steps are worded as a card would word them."""
    return words[0].upper() + words[1:] + (" for the rest of the game." if for_good else " until end of turn.")


def _affect(manual: ManualAction, text: str, seat: Seat) -> Procedure[None]:
    """Each permanent is the source of its own effect."""
    for id in manual.entities:
        ctx = manual.game.context(id, seat, Bindings(targets=((id,),)), text)
        yield from manual.game.reader.resolving(text).script.effect.resolve(ctx)


@performs(Takes.PERMANENTS)
def restore(manual: ManualAction, step: steps.Restore) -> Procedure[None]:
    game = manual.game
    own = (effect for effect in game.state.effects.values() if effect.affected == (effect.source,))
    ended = [effect.id for effect in own if effect.source in manual.entities and _SUBJECT in effect.clause.text.lower()]
    require(ended, "no manual step has a lasting effect on that")
    return at_once(lambda: [game.emit(EffectEnded(id)) for id in ended])


@performs(Takes.ANYTHING, 2)
def attach_or_not(manual: ManualAction, step: steps.Attach) -> Procedure[None]:
    game, (id, *hosts) = manual.game, manual.entities
    require(not is_player(id) and manual.objects[0].zone is Zone.BATTLEFIELD, "only a permanent can be attached")
    if not hosts:
        require(manual.objects[0].attached_to is not None, "that is not attached")
        return at_once(lambda: game.emit(Attached(id, None)))
    require(may_attach(game, manual.objects[0], hosts[0]), "the rules do not let that be attached there")
    return attach_all(game, (id,), hosts[0])


@performs(Takes.PERMANENTS, 1)
def turn_over(manual: ManualAction, step: steps.TurnOver) -> Procedure[None]:
    (obj,) = manual.objects
    card = manual.game.state.cards.get(obj.card)
    layout = "" if obj.face_down or card is None else card.layout
    if layout in DOUBLE_FACED or (obj.sides and not obj.face_down):
        return Transform(Source()).resolve(manual.context())
    effect = Flip(Source()) if layout == "flip" and not obj.face else TurnOver(Source(), up=obj.face_down)
    return effect.resolve(manual.context())
