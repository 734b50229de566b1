from domain.events import turn as e
from domain.events.positions import PositionResumed
from projections.history.registry import tells, untold
from projections.history.sentences import Sentence, ViewedState, counted, joined, listing, say
from projections.totals import totals
from projections.view import Mention, Topic, Words

untold(e.PhaseBegan, e.StepBegan, e.StepsChanged, e.PriorityGained, e.PriorityPassed)


@tells(Topic.GAME)
def position_resumed(viewed: ViewedState, event: PositionResumed) -> Sentence:
    return say("Play goes on from this position")


@tells(Topic.TURN)
def turn_began(viewed: ViewedState, event: e.TurnBegan) -> Sentence:
    earlier = viewed.state.history.turns_before_restart(event.n)
    number = f"{event.turn - earlier} of the new game, {event.turn} in all" if earlier else event.turn
    return say(f"Turn {number}{' (extra)' if event.extra else ''}: ", *viewed.team(event.player))


@tells(Topic.GAME)
def extra_turn_added(viewed: ViewedState, event: e.ExtraTurnAdded) -> Sentence:
    return say(*viewed.team(event.player), " will take an extra turn")


@tells(Topic.GAME)
def phases_added(viewed: ViewedState, event: e.PhasesAdded) -> Sentence:
    return say("After this phase there is ", *joined([(f"an additional {phase} phase",) for phase in event.phases]))


def summary(viewed: ViewedState, turn: int) -> Sentence | None:
    """The totals of a turn that has ended."""
    summed = totals(viewed.state, viewed.sight, turn)
    deeds: dict[Mention, list[str]] = {}
    for tally in summed.life_lost:
        deeds.setdefault(tally.of, []).append(f"lost {tally.count} life")
    for tally in summed.spells_cast:
        deeds.setdefault(tally.of, []).append(f"cast {counted(tally.count, 'spell')}")
    phrases: list[Words] = [(player, f" {' and '.join(did)}") for player, did in deeds.items()]
    if summed.attacks:
        phrases.append((f"{counted(len(summed.attacks), 'creature')} attacked",))
    for times in sorted({tally.count for tally in summed.attacks} - {1}):
        attackers = listing([tally.of for tally in summed.attacks if tally.count == times])
        phrases.append((*attackers, " attacked twice" if times == 2 else f" attacked {times} times"))
    return say("In all, ", *joined(phrases, "; ", "; ")) if phrases else None
