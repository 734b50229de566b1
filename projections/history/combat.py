from domain.events import combat as e
from projections.history.registry import tells, untold
from projections.history.sentences import Sentence, ViewedState, say
from projections.view import Topic

untold(e.BecameBlocked, e.StruckFirst, e.RemovedFromCombat, e.DamageRemoved, e.DeathtouchSurvived)


@tells(Topic.COMBAT)
def attacked(viewed: ViewedState, event: e.Attacked) -> Sentence:
    lead = viewed.name(event.player), " attacks ", viewed.name(event.defender), " with "
    return Sentence(lead, [viewed.name(event.creature)])


@tells(Topic.COMBAT)
def entered_attacking(viewed: ViewedState, event: e.EnteredAttacking) -> Sentence:
    defender = viewed.name(event.defender)
    return Sentence((), [viewed.name(event.creature)], (" is attacking ", defender), (" are attacking ", defender))


@tells(Topic.COMBAT)
def attack_reselected(viewed: ViewedState, event: e.AttackReselected) -> Sentence:
    defender = viewed.name(event.defender)
    return Sentence((), [viewed.name(event.creature)], (" now attacks ", defender), (" now attack ", defender))


@tells(Topic.COMBAT)
def stopped_blocking(viewed: ViewedState, event: e.StoppedBlocking) -> Sentence:
    return say(viewed.name(event.blocker), " stops blocking ", *viewed.names(event.attackers))


@tells(Topic.COMBAT)
def banded(viewed: ViewedState, event: e.Banded) -> Sentence:
    return say(*viewed.names(event.creatures), " attack as a band")


@tells(Topic.COMBAT)
def went_unblocked(viewed: ViewedState, event: e.WentUnblocked) -> Sentence | None:
    return say(viewed.name(event.attacker), " becomes unblocked") if event.after_all else None


@tells(Topic.COMBAT)
def blocked(viewed: ViewedState, event: e.Blocked) -> Sentence:
    attacker = viewed.name(event.attacker)
    return viewed.each(event.blocker, (" blocks ", attacker), (" block ", attacker))


@tells(Topic.LIFE)
def damage_dealt(viewed: ViewedState, event: e.DamageDealt) -> Sentence:
    """In combat many deal damage to one. Otherwise one deals it to many."""
    damage, to = f"{event.amount} damage to ", viewed.name(event.to)
    if event.combat:
        return viewed.each(event.source, (" deals ", damage, to), (" each deal ", damage, to))
    lead = viewed.name(event.source), " deals ", damage
    return Sentence(lead, [to], plural_lead=(*lead, "each of "), subjects={event.to})


@tells(Topic.LIFE)
def damage_prevented(viewed: ViewedState, event: e.DamagePrevented) -> Sentence:
    return say(
        f"{event.amount} damage from ", viewed.name(event.source), " to ", viewed.name(event.to), " is prevented"
    )
