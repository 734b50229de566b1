from domain.events import turn as e
from projections.history.registry import tells, untold
from projections.history.sentences import Scene, Sentence, counted, joined, say
from projections.totals import totals
from projections.view import Topic, Words

untold(e.PhaseBegan, e.StepBegan, e.StepsChanged, e.PriorityGained, e.PriorityPassed)


@tells(Topic.TURN)
def turn_began(scene: Scene, event: e.TurnBegan) -> Sentence:
    return say(f"Turn {event.turn}{' (extra)' if event.extra else ''}: ", scene.name(event.player))


@tells(Topic.GAME)
def extra_turn_added(scene: Scene, event: e.ExtraTurnAdded) -> Sentence:
    return say(scene.name(event.player), " will take an extra turn")


@tells(Topic.GAME)
def phases_added(scene: Scene, event: e.PhasesAdded) -> Sentence:
    return say("After this phase there is ", *joined([(f"an additional {phase} phase",) for phase in event.phases]))


def summary(scene: Scene, turn: int) -> Sentence | None:
    """The totals of a turn that has ended."""
    summed = totals(scene.state, scene.sight, turn)
    phrases: list[Words] = [
        *((tally.of, f" lost {tally.count} life") for tally in summed.life_lost),
        *((tally.of, f" cast {counted(tally.count, 'spell')}") for tally in summed.spells_cast),
        *((tally.of, f" attacked {tally.count} times") for tally in summed.attacks if tally.count > 1),
    ]
    if once := sum(tally.count == 1 for tally in summed.attacks):
        phrases.append((f"{counted(once, 'creature')} attacked once",))
    return say("In all, ", *joined(phrases)) if phrases else None
