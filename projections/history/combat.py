from domain.events import combat as e
from projections.history.registry import tells, untold
from projections.history.sentences import Scene, Sentence, say
from projections.view import Topic

untold(e.BecameBlocked, e.WentUnblocked, e.StruckFirst, e.RemovedFromCombat, e.DamageRemoved, e.DeathtouchSurvived)


@tells(Topic.COMBAT)
def attacked(scene: Scene, event: e.Attacked) -> Sentence:
    lead = scene.name(event.player), " attacks ", scene.name(event.defender), " with "
    return Sentence(lead, [scene.name(event.creature)])


@tells(Topic.COMBAT)
def entered_attacking(scene: Scene, event: e.EnteredAttacking) -> Sentence:
    defender = scene.name(event.defender)
    return Sentence((), [scene.name(event.creature)], (" is attacking ", defender), (" are attacking ", defender))


@tells(Topic.COMBAT)
def blocked(scene: Scene, event: e.Blocked) -> Sentence:
    attacker = scene.name(event.attacker)
    return Sentence((), [scene.name(event.blocker)], (" blocks ", attacker), (" block ", attacker))


@tells(Topic.LIFE)
def damage_dealt(scene: Scene, event: e.DamageDealt) -> Sentence:
    damage = f"{event.amount} damage to ", scene.name(event.to)
    return Sentence((), [scene.name(event.source)], (" deals ", *damage), (" each deal ", *damage))


@tells(Topic.LIFE)
def damage_prevented(scene: Scene, event: e.DamagePrevented) -> Sentence:
    return say(f"{event.amount} damage from ", scene.name(event.source), " to ", scene.name(event.to), " is prevented")
