"""Declaring attackers (CR 508)."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from domain.abilities.combat_quotas import fitting
from domain.abilities.combat_restrictions import (
    AttackersChosenByYou,
    AttacksAsThoughHasty,
    AttacksUntapped,
    AttackTax,
    CantAttack,
    CantAttackAlone,
    Enlists,
    Goaded,
    IgnoresDefender,
    MayExert,
    MustAttack,
    NoLongerGoaded,
)
from domain.abilities.context import Context
from domain.abilities.keywords import Keyword
from domain.engine.choices import ask, choose_entities, confirm
from domain.engine.game import Game
from domain.engine.illegal_reasons import IllegalReason, ban
from domain.engine.prompts import Combatant, Declare, Picks, Procedure, Quota
from domain.engine.reversal import Reversal, attempt
from domain.engine.secrecy import PUBLIC
from domain.events.combat import Attacked
from domain.events.facts import LinkedTo, Relation
from domain.events.objects import Noted, Tapped
from domain.events.terms import CardType, Entity, ObjectId, Purpose, Seat, Step, is_player
from domain.events.turn import StepsChanged
from domain.rules.casting.usability import SUMMONING_SICK
from domain.rules.combat.bands import announce_bands
from domain.rules.combat.defenders import defenders, defending_player
from domain.rules.combat.quotas import explained, with_quotas
from domain.rules.combat.taxes import is_free, pay_to_fight
from domain.rules.combat.together import declare_together
from domain.rules.permanents import is_summoning_sick, tap
from domain.rules.stack.resolution import follow
from domain.state.objects import GameObject


def declare_attackers(game: Game) -> Procedure[None]:
    """CR 508.1. A declaration that cannot be paid for is reversed, and made again."""
    seat, team = game.state.active, game.state.active_team
    while True:
        rules = (ctx for member in team for _, ctx in game.rules(AttackersChosenByYou, member))
        if choosers := [ctx.controller for ctx in rules if game.state.exists(ctx.controller)]:
            prompt, picks = yield from ask(game, partial(_asking, game, choosers[-1]), lambda it: it.combatants)
        else:
            prompt, picks = yield from declare_together(game, partial(attack_prompt, game, seat))
        if picks and prompt.seat not in team:
            prompt, picks = yield from _aim_attackers(game, prompt, picks)
        if not picks:
            if not game.state.attackers:
                game.emit(StepsChanged((Step.END_COMBAT,), rule="508.8"))
            return
        if (yield from attempt(game, prompt.seat, _attack(game, prompt.seat, prompt.pairs(picks)))):
            return


def _asking(game: Game, chooser: Seat) -> Declare:
    prompt = attack_prompt(game, game.state.active)
    return prompt if chooser == prompt.seat else replace(prompt, seat=chooser, text="Choose which creatures attack.")


def _aim_attackers(game: Game, chosen: Declare, picks: Picks) -> Procedure[tuple[Declare, Picks]]:
    """Whoever has chosen the creatures, the active player chooses what they attack (CR 508.1b)."""
    combatants = tuple(chosen.combatants[row] for row in picks[::2])
    prompt = replace(
        chosen,
        combatants=combatants,
        required=tuple(each.creature for each in combatants),
        seat=game.state.active,
        text="Choose what each of these attacks.",
        default=tuple(pick for pair in enumerate(picks[1::2]) for pick in pair),
    )
    return (yield from ask(game, lambda: prompt, lambda _: any(each.candidates[1:] for each in combatants)))


def _attack(game: Game, seat: Seat, attacks: list[tuple[ObjectId, Entity]]) -> Procedure[None]:
    state = game.state
    bands = yield from announce_bands(game, seat, attacks)
    attacks = [attack for attack in attacks if state.exists(attack[0])]
    attacking = {id: state.objects[id].controller for id, _ in attacks}
    watchful = (id for id, _ in attacks if Keyword.VIGILANCE in state.objects[id].now.abilities)
    spared = {*watchful, *(id for id, _ in attacks if game.ruled(AttacksUntapped, id))}
    rule = "508.1f" if Tapped in game.index.keys else ""  # Only triggers ask, and older records do not say.
    tap(game, [id for id, _ in attacks if id not in spared], rule=rule)
    for id, _ in attacks:
        seat = attacking[id]
        if game.ruled(MayExert, id) and (yield from confirm(game, seat, f"Exert {state.name(id)}?", id)):
            yield from follow(game, "Exert ~.", id, seat)
        for _ in game.rules(Enlists, id):
            yield from _enlist(game, seat, id, [attacker for attacker, _ in attacks])
    yield from pay_to_fight(game, AttackTax, attacks, "attack")
    if not all(state.exists(defender) for _, defender in attacks):
        raise Reversal
    with game:
        for creature, defender in attacks:
            if state.exists(creature):
                required = game.ruled(MustAttack, creature) or game.ruled(Goaded, creature)
                required = required and state.is_mentioned("had to attack")
                game.emit(
                    Attacked(creature, attacking[creature], defender, defending_player(state, defender), required)
                )
        for band in bands:
            game.emit(replace(band, creatures=tuple(filter(state.exists, band.creatures))))


def _enlist(game: Game, seat: Seat, attacker: ObjectId, attackers: list[ObjectId]) -> Procedure[None]:
    """CR 702.154a."""
    mine = (obj for obj in map(game.state.object, game.state.battlefield) if obj.controller == seat and obj.is_creature)
    able = [obj.id for obj in mine if obj.id not in attackers and not obj.tapped and not is_summoning_sick(obj)]
    chosen = yield from choose_entities(
        game, seat, able, 0, 1, "Enlist: you may tap a creature.", attacker, depends_on=PUBLIC
    )
    tap(game, chosen)
    if chosen and game.state.exists(attacker):
        game.emit(Noted(attacker, LinkedTo(tuple(chosen), Relation.ENLIST)))


def attack_prompt(game: Game, seat: Seat) -> Declare:
    """For all of that player's team (CR 805.10b)."""
    state, team = game.state, game.state.team(seat)
    mine = (obj for obj in map(state.objects.__getitem__, state.battlefield) if obj.controller in team)
    able = [obj for obj in mine if obj.is_creature and not why_not_attacker(game, obj)]
    targets = tuple(defenders(state, seat)) if able else ()
    combatants = [Combatant(obj.id, open_) for obj in able if (open_ := _may_attack(game, obj, targets))]
    not_alone = tuple(each.creature for each in combatants if game.ruled(CantAttackAlone, each.creature))
    if len(combatants) == 1 and not_alone:
        combatants = []
    prompt = Declare(
        tuple(combatants), not_alone=not_alone, seat=seat, purpose=Purpose.ATTACKERS, text="Declare attackers."
    )
    demands = (quota for combatant in combatants for quota in _demands(game, combatant))
    demanding = MustAttack in game.index.keys or Goaded in game.index.keys
    return with_quotas(game, seat, prompt, list(demands) if demanding else [], partial(is_free, game, AttackTax))


def goaders(game: Game, id: ObjectId) -> list[Seat]:
    def covering(kind: type) -> Iterator[tuple[int, Seat]]:
        for entry in game.index.about(kind, (id,)):
            if entry.covers(id, ctx := entry.context(game)):
                yield entry.timestamp(game.state), ctx.controller

    freed = max((when for when, _ in covering(NoLongerGoaded)), default=-1)
    return list(dict.fromkeys(seat for when, seat in covering(Goaded) if when > freed))


def _demands(game: Game, combatant: Combatant) -> Iterator[Quota]:
    """The requirements that it attack. To be goaded is two (CR 701.15b)."""
    id, foes = combatant.creature, combatant.candidates
    for rule, ctx in game.rules(MustAttack, id):
        yield explained(Quota((id,), fitting(rule.whom, foes, ctx), 1), ctx)
    for goader in goaders(game, id):
        for wanted in (foes, tuple(foe for foe in foes if is_player(foe) and foe != goader)):
            yield Quota((id,), wanted, 1, text=f"{game.state.name(id) or 'A creature'} is goaded.")


def why_not_attacker(game: Game, creature: GameObject) -> IllegalReason | None:
    """CR 508.1a."""
    if creature.tapped:
        return IllegalReason("it is tapped", "508.1a")
    if is_summoning_sick(creature) and not game.ruled(AttacksAsThoughHasty, creature.id):
        return SUMMONING_SICK
    if CardType.BATTLE in creature.now.types:
        return IllegalReason("it is a battle", "508.1a")
    if Keyword.DEFENDER in creature.now.abilities and not game.ruled(IgnoresDefender, creature.id):
        return _HAS_DEFENDER
    return None


_HAS_DEFENDER = IllegalReason("it has defender", "702.3b")


def _is_excused(
    game: Game, kind: type[AttacksAsThoughHasty] | type[IgnoresDefender], creature: GameObject, target: Entity
) -> bool:
    rules: Iterable[tuple[AttacksAsThoughHasty | IgnoresDefender, Context]] = game.rules(kind, creature.id)
    return any(rule.whom is None or rule.whom.includes(target, ctx) for rule, ctx in rules)


def _may_attack(game: Game, creature: GameObject, targets: tuple[Entity, ...]) -> tuple[Entity, ...]:
    keys = game.index.keys
    if CantAttack not in keys and IgnoresDefender not in keys and AttacksAsThoughHasty not in keys:
        return targets
    return tuple(target for target in targets if not why_not_attack(game, creature, target))


def why_not_attack(game: Game, creature: GameObject, target: Entity) -> IllegalReason | None:
    """CR 508.1a, 508.1c."""
    if is_summoning_sick(creature) and not _is_excused(game, AttacksAsThoughHasty, creature, target):
        return SUMMONING_SICK
    if Keyword.DEFENDER in creature.now.abilities and not _is_excused(game, IgnoresDefender, creature, target):
        return _HAS_DEFENDER
    rules = [*game.rules(CantAttack, creature.id), *game.rules(CantAttack, creature.controller)]
    return ban((ctx for rule, ctx in rules if rule.forbids(target, ctx)), "508.1c")
