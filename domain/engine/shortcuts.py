"""Repeating a loop (CR 732.2): the engine gives a player's answers again, and everybody else is asked as ever."""

from collections import deque
from collections.abc import Sequence

from msgspec import Struct

from domain.engine.game import Game
from domain.engine.limits import LONG_MOVE, LONGEST_LOOP
from domain.engine.prompts import Choose, ChooseAction, Picks, Prompt
from domain.events.by_hand import StepTaken
from domain.events.game import Returned
from domain.events.shortcuts import Choice, Interruption, Loop, LoopAdvanced, LoopBegan, LoopEnded, Pick
from domain.events.stack import AbilityActivated, SpellCast
from domain.events.terms import Entity, ObjectId, Purpose, Seat, Zone, is_player
from domain.events.turn import StepBegan
from domain.state.state import State


def stack_label(state: State, id: ObjectId | None) -> str:
    """How yields and loops name a spell or ability."""
    if id is None:
        return ""
    face = state.object(id).now
    return f"{face.name}: {''.join(face.abilities[:1])}"


class _Answered(Struct, frozen=True, gc=False):
    prompt: Prompt
    picks: Picks
    top: ObjectId | None
    at: int

    @property
    def is_action(self) -> bool:
        return self.prompt.purpose is Purpose.PRIORITY and bool(self.picks)


class RecentAnswers:
    """The latest answers, from which a player marks out a loop. It is no part of the game, and a restart loses it."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._answers = deque[_Answered](maxlen=4 * LONGEST_LOOP)

    def add(self, prompt: Prompt, picks: Picks) -> None:
        state = self._state
        if picks or state.stack or prompt.purpose is not Purpose.PRIORITY:
            self._answers.append(_Answered(prompt, picks, state.stack[-1] if state.stack else None, len(state.log)))
        else:
            self._answers.clear()

    def actions(self, seat: Seat) -> list[str]:
        """Those of this step, oldest first."""
        return [self._choice(answer).picks[0].label for answer in self._standing(seat) if answer.is_action]

    def loop(self, seat: Seat, actions: int) -> Loop | None:
        """The player's last so many actions with all that they chose since, if they have taken that many."""
        answers = self._standing(seat)
        starts = [place for place, answer in enumerate(answers) if answer.is_action]
        if not 0 < actions <= len(starts):
            return None
        choices, passes = [], []
        for answer in answers[starts[-actions] :]:
            if answer.is_action or answer.prompt.purpose is not Purpose.PRIORITY:
                choices.append(self._choice(answer))
            else:
                passes.append(stack_label(self._state, answer.top))
        return Loop(tuple(choices), tuple(dict.fromkeys(passes)))

    def _standing(self, seat: Seat) -> list[_Answered]:
        history = self._state.history
        start = max((began.n for began in history.this_game(StepBegan)[-1:]), default=0)
        returns = history.since(Returned, start)
        mine = (each for each in self._answers if each.prompt.seat == each.prompt.player == seat and each.at >= start)
        return [answer for answer in mine if not any(back.to <= answer.at < back.n for back in returns)]

    def _choice(self, answer: _Answered) -> Choice:
        prompt, picks = answer.prompt, answer.picks
        if (labels := _labels(self._state, prompt)) is None or any(pick >= len(labels) for pick in picks):
            return Choice(prompt.purpose, numbers=picks)
        named = tuple(Pick(labels[pick], labels[:pick].count(labels[pick])) for pick in picks)
        return Choice(prompt.purpose, named, on=stack_label(self._state, answer.top) if answer.is_action else "")


def _labels(state: State, prompt: Prompt) -> list[str] | None:
    if isinstance(prompt, ChooseAction):
        names = (state.name(each.object) + f" (face {each.face})" * bool(each.face) for each in prompt.actions)
        return [
            f"{name}: {each.text or each.kind.replace('_', ' ')}"
            for name, each in zip(names, prompt.actions, strict=True)
        ]
    if isinstance(prompt, Choose):
        return [_option(state, prompt.seat, option.label, option.entity) for option in prompt.options]
    return None


def _option(state: State, seat: Seat, label: str, entity: Entity | None) -> str:
    """The player is sent their loop back, so it must not name what they picked blind."""
    if entity is None or is_player(entity):
        return label if entity is None else f"seat {entity}"
    obj = state.object(entity)
    blind = obj.zone is Zone.EXILE and obj.seen_by is not None and seat not in obj.seen_by
    return f"{'' if blind else label} ({obj.zone}, seat {obj.controller})"


def loop_of(state: State, seat: Seat) -> LoopBegan | None:
    """The loop that is being repeated for that player. A new loop ends the one before it."""
    loops = state.history.this_game(LoopBegan)
    running = loops and loops[-1].player == seat and not state.history.count_since(LoopEnded, loops[-1].n)
    return loops[-1] if running else None


def answer_for(game: Game, prompt: Prompt) -> Picks | None:
    """The loop's answer to the prompt. None if the player must be asked, which ends their loop."""
    state = game.state
    if (began := loop_of(state, prompt.seat)) is None:
        return None
    rounds, place = divmod(state.history.count_since(LoopAdvanced, began.n), len(began.loop.choices))
    interruption = _interruption(game, began)
    if not interruption:
        if rounds < began.times and (picks := _fitting(state, prompt, began.loop.choices[place])) is not None:
            game.record(LoopAdvanced(cause=began.n))
            return picks
        if prompt.purpose is Purpose.PRIORITY and state.stack and _lets_resolve(state, began):
            return ()
        interruption = Interruption.DIFFERENCE
    game.record(LoopEnded(began.player, rounds, interruption if rounds < began.times else None, cause=began.n))
    return None


def _interruption(game: Game, began: LoopBegan) -> Interruption | None:
    history = game.state.history
    latest = max([began.n, *(advanced.n for advanced in history.this_game(LoopAdvanced)[-1:])])
    actions = history.since(SpellCast, latest) + history.since(AbilityActivated, latest)
    if any(action.player != began.player for action in actions) or history.count_since(StepTaken, latest):
        return Interruption.RESPONSE
    if began.player in game.state.controlled or any(history.count_since(e, began.n) for e in (Returned, StepBegan)):
        return Interruption.DIFFERENCE
    return Interruption.BUDGET if game.recorded >= LONG_MOVE else None


def _lets_resolve(state: State, began: LoopBegan) -> bool:
    top = state.objects[state.stack[-1]]
    return top.controller == began.player or stack_label(state, top.id) in began.loop.passes


def _fitting(state: State, prompt: Prompt, choice: Choice) -> Picks | None:
    on = stack_label(state, state.stack[-1] if state.stack else None) if prompt.purpose is Purpose.PRIORITY else ""
    if (prompt.purpose, on) != (choice.purpose, choice.on):
        return None
    picks: Sequence[int] = choice.numbers
    if choice.picks:
        labels, found = _labels(state, prompt) or [], list[int]()
        for pick in choice.picks:
            alike = [index for index, label in enumerate(labels) if label == pick.label]
            free = [index for index in (*alike[pick.nth :], *alike[::-1]) if index not in found]
            if not free:
                return None
            found.append(free[0])
        picks = found
    return None if prompt.fault(tuple(picks)) else tuple(picks)
