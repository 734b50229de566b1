"""Proving that a line wins this turn, by trying every reply that its player could see coming."""

from collections.abc import Container, Iterable, Sequence
from itertools import chain, combinations, islice, permutations, product

from domain.engine.engine import Engine
from domain.engine.prompts import ActionKind, Choose, ChooseAction, ChooseNumber, Declare, Divide, Picks, Prompt
from domain.events.base import Event
from domain.events.game import RandomnessUsed
from domain.events.inputs import Answer, SetStops
from domain.events.objects import ObjectMoved, Shuffled, Verb
from domain.events.terms import ObjectId, Purpose, Zone
from projections.knowledge import Knowledge
from server.bots.bot import BOT_STOPS
from server.bots.search.lines import Line
from server.bots.search.plans import Choice
from server.review.following import by_plan
from server.review.options import Options

_MOST_MOVES = 1_500


def is_proven(options: Options, line: Line) -> bool:
    """False too if the line needs luck, or the replies are too many to try."""
    seat, turn, plan = options.question.seat, options.question.turn, line.as_played
    knowledge, start = Knowledge(options.engine.state, seat), options.worlds[0].engine.branch()
    hidden = {obj.id for obj in options.engine.state.objects.values() if not knowledge.knows(obj)}
    for other in start.state.opponents(seat):
        start.apply(SetStops(other, BOT_STOPS))
    waiting: list[tuple[Engine, Picks | None, list[Choice]]] = [(start, None, list(plan.choices))]
    left = _MOST_MOVES
    while waiting:
        engine, picks, planned = waiting.pop()
        engine, planned = engine.branch(), planned[:]
        while prompt := engine.prompt:
            if picks is None and prompt.seat == seat:
                picks = by_plan(engine, plan, planned)
            elif picks is None and prompt.seat in engine.state.team(seat):
                picks = prompt.default
            elif picks is None:
                if (replies := list(islice(_replies(prompt, hidden), left + 1)))[left:]:
                    return False
                picks, *others = (reply for reply in replies if not prompt.fault(reply))
                fork = engine.branch() if others else engine
                waiting += ((fork, other, planned[:]) for other in others)
            events = engine.apply(Answer(prompt.seat, engine.state.questions[prompt.seat], picks))
            picks, left = None, left - 1
            if left < len(waiting) + 1 or engine.state.turn != turn or _is_lucky(events):
                return False
        if engine.state.winners != engine.state.team(seat):
            return False
    return True


def _replies(prompt: Prompt, hidden: Container[ObjectId]) -> Iterable[Picks]:
    """Every answer that uses no hidden card, and some that are not legal. Mana is made only to pay."""
    found: Iterable[Picks] = ()
    match prompt:
        case ChooseAction(actions, purpose=Purpose.PRIORITY):
            usable = (
                it.object not in hidden and (it.kind is not ActionKind.MANA or "sacrifice" in it.text.lower())
                for it in actions
            )
            found = ((index,) for index, fits in enumerate(usable) if fits)
        case Choose(options, least, most):
            picking = permutations if prompt.ordered else combinations
            found = (each for size in range(least, most + 1) for each in picking(range(len(options)), size))
        case Declare(combatants):
            rows = ([(), *((row, pick) for pick in range(len(it.candidates)))] for row, it in enumerate(combatants))
            found = (tuple(chain.from_iterable(pairs)) for pairs in product(*rows))
        case ChooseNumber(least, most):
            found = ((number,) for number in range(least, most + 1))
        case Divide(options, total):
            found = product(range(total + 1), repeat=len(options))
    return chain([prompt.default], (picks for picks in found if picks != prompt.default))


def _is_lucky(events: Sequence[Event]) -> bool:
    """A search that ends in a shuffle is not luck, since players know their own lists."""
    shuffles = sum(isinstance(event, Shuffled) for event in events)
    taken = [event.verb for event in events if isinstance(event, ObjectMoved) and event.origin is Zone.LIBRARY]
    chance = sum(isinstance(event, RandomnessUsed) for event in events) > shuffles
    return chance or Verb.DRAW in taken or Verb.MILL in taken or bool(taken and not shuffles)
