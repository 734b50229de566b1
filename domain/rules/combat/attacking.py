"""Declaring attackers (CR 508)."""

from domain.abilities.combat_restrictions import (
    AttacksAsThoughHasty,
    AttackTax,
    CantAttack,
    CantAttackAlone,
    Enlists,
    Goaded,
    IgnoresDefender,
    MayExert,
    MustAttack,
)
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Cost
from domain.engine.choices import ask, choose_entities, confirm
from domain.engine.game import Game
from domain.engine.illegal_reasons import IllegalReason, ban
from domain.engine.prompts import Combatant, Declare, Procedure
from domain.engine.reversal import Reversal, attempt
from domain.engine.secrecy import PUBLIC
from domain.events.combat import Attacked
from domain.events.facts import LinkedTo, Relation
from domain.events.objects import Noted
from domain.events.terms import CardType, Entity, ObjectId, Purpose, Seat, Step, is_player
from domain.events.turn import StepsChanged
from domain.rules.casting.usability import SUMMONING_SICK
from domain.rules.combat.defenders import defenders, defending_player
from domain.rules.mana.payment import Bill
from domain.rules.permanents import is_summoning_sick, tap
from domain.rules.stack.resolution import follow
from domain.state.objects import GameObject


def declare_attackers(game: Game) -> Procedure[None]:
    """CR 508.1. A declaration that cannot be paid for is reversed, and made again."""
    seat = game.state.active
    while True:
        prompt, picks = yield from ask(
            game, lambda: attack_prompt(game, seat), worthwhile=lambda prompt: prompt.combatants
        )
        if not picks:
            game.emit(StepsChanged((Step.END_COMBAT,), rule="508.8"))
            return
        if (yield from attempt(game, seat, _attack(game, seat, prompt.pairs(picks)))):
            return


def _attack(game: Game, seat: Seat, attacks: list[tuple[ObjectId, Entity]]) -> Procedure[None]:
    state = game.state
    tap(game, [id for id, _ in attacks if Keyword.VIGILANCE not in state.objects[id].now.abilities])
    for id, _ in attacks:
        if game.ruled(MayExert, id) and (yield from confirm(game, seat, f"Exert {state.name(id)}?", id)):
            yield from follow(game, "Exert ~.", id, seat)
        for _ in game.rules(Enlists, id):
            yield from _enlist(game, seat, id, [attacker for attacker, _ in attacks])
    if tax := sum(_tax(game, *attack) for attack in attacks):
        yield from pay_to_fight(game, seat, attacks[0][0], tax, "attack")
    if not all(state.exists(defender) for _, defender in attacks):
        raise Reversal
    with game:
        for creature, defender in attacks:
            if state.exists(creature):
                game.emit(Attacked(creature, seat, defender, defending_player(state, defender)))


def pay_to_fight(game: Game, seat: Seat, creature: ObjectId, tax: int, verb: str) -> Procedure[None]:
    bill = Bill(game.context(creature, seat), Cost(f"{{{tax}}}"), resolving=True)
    if not bill.payable() or not (yield from confirm(game, seat, f"Pay {bill.mana} to {verb}?")):
        raise Reversal
    yield from bill.pay()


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


def _tax(game: Game, creature: ObjectId, defender: Entity) -> int:
    return sum(
        tax.generic.value(ctx)
        for tax, ctx in game.rules(AttackTax, creature)
        if tax.whom is None or tax.whom.includes(defender, ctx)
    )


def attack_prompt(game: Game, seat: Seat) -> Declare:
    state = game.state
    mine = (obj for obj in map(state.objects.__getitem__, state.battlefield) if obj.controller == seat)
    able = [obj for obj in mine if obj.is_creature and not why_not_attacker(game, obj)]
    targets = tuple(defenders(state, seat)) if able else ()
    combatants = [Combatant(obj.id, open_) for obj in able if (open_ := _may_attack(game, obj, targets))]
    not_alone = tuple(each.creature for each in combatants if game.ruled(CantAttackAlone, each.creature))
    if len(combatants) == 1 and not_alone:
        combatants = []
    required = {}
    for row, combatant in enumerate(combatants if MustAttack in game.index.keys or Goaded in game.index.keys else ()):
        if demanded := _requirement(game, combatant):
            combatants[row], required[row] = demanded
    default = dict(required)
    if len(default) == 1 and combatants[min(default)].creature in not_alone:
        default[next(row for row in range(len(combatants)) if row not in default)] = 0
    return Declare(
        tuple(combatants),
        required=tuple(combatants[row].creature for row in required),
        not_alone=not_alone,
        seat=seat,
        purpose=Purpose.ATTACKERS,
        text="Declare attackers.",
        default=tuple(pick for pair in default.items() for pick in pair),
    )


def _requirement(game: Game, combatant: Combatant) -> tuple[Combatant, int] | None:
    """CR 508.1d: only the defenders that obey the most requirements, and one that is free. Nobody need pay to obey."""
    id = combatant.creature
    demands, goaders = list(game.rules(MustAttack, id)), {ctx.controller for _, ctx in game.rules(Goaded, id)}

    def obeyed(defender: Entity) -> int:
        named = sum(rule.whom is None or rule.whom.includes(defender, ctx) for rule, ctx in demands)
        return named + sum(1 + (is_player(defender) and defender != goader) for goader in goaders)

    free = [defender for defender in combatant.candidates if not _tax(game, id, defender)]
    if not free or not (most := max(map(obeyed, free))):
        return None
    allowed = tuple(defender for defender in combatant.candidates if obeyed(defender) >= most)
    return Combatant(id, allowed), next(index for index, defender in enumerate(allowed) if defender in free)


def why_not_attacker(game: Game, creature: GameObject) -> IllegalReason | None:
    """CR 508.1a."""
    if creature.tapped:
        return IllegalReason("it is tapped", "508.1a")
    if is_summoning_sick(creature) and not game.ruled(AttacksAsThoughHasty, creature.id):
        return SUMMONING_SICK
    if CardType.BATTLE in creature.now.types:
        return IllegalReason("it is a battle", "508.1a")
    if Keyword.DEFENDER in creature.now.abilities and not game.ruled(IgnoresDefender, creature.id):
        return IllegalReason("it has defender", "702.3b")
    return None


def _may_attack(game: Game, creature: GameObject, targets: tuple[Entity, ...]) -> tuple[Entity, ...]:
    if CantAttack not in game.index.keys:
        return targets
    return tuple(target for target in targets if not why_not_attack(game, creature, target))


def why_not_attack(game: Game, creature: GameObject, target: Entity) -> IllegalReason | None:
    """CR 508.1c."""
    rules = [*game.rules(CantAttack, creature.id), *game.rules(CantAttack, creature.controller)]
    return ban((ctx for rule, ctx in rules if rule.forbids(target, ctx)), "508.1c")
