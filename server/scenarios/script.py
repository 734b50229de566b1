"""One player of a scenario: takes their actions when they have priority, and answers their other prompts."""

from collections import Counter
from functools import partial
from typing import TypeVar

from domain.abilities.mana_cost import tally
from domain.engine.prompts import Action, Choose, ChooseAction, ChooseNumber, Declare, Divide, Picks, Prompt
from domain.events.by_hand import Counters
from domain.events.game import Asked, Returned
from domain.events.inputs import Answer, Concede, Correct, Input
from domain.events.terms import ObjectId, Purpose, Seat
from server.scenarios import combat
from server.scenarios import schema as s
from server.scenarios.answers import Answers
from server.scenarios.checks import failures, spelled
from server.scenarios.paying import Payer, demand
from server.scenarios.plays import is_way, matching
from server.scenarios.table import Table, described

D = TypeVar("D", bound=s.ScriptedAction)


class Failure(s.Stopped):
    """An action could not be taken as written."""

    def __init__(self, scripted: s.ScriptedAction, cause: str) -> None:
        super().__init__(s.Verdict.FAIL, f"{spelled(scripted)} {cause}")


def _permitted_by(reply: s.Reply, casts: list[Action]) -> Action | None:
    """The cast that uses the permission of the card that the answer names."""
    if reply.option:  # An effect may allow one spell of each card type.
        return next((cast for cast in casts if cast.text.endswith(f", as the {reply.option.lower()}")), None)
    name = reply.source or (described(reply.choose[0]).card if reply.choose and len(reply.choose) == 1 else None)
    return next((cast for cast in casts if name and f"With {name}" in cast.text), None)


class Script:
    def __init__(self, scenario: s.Scenario, name: s.PlayerName, table: Table, payer: Payer) -> None:
        self.name = name
        self.actions = [scripted for scripted in scenario.actions if scripted.player == name]
        """Those not yet taken."""
        self.answers = Answers(scenario.answers.get(name, ()), table, strict=scenario.strict)
        self.failed_checks: list[tuple[s.AnyCheck, str]] = []
        self._table, self._payer = table, payer
        self._waiting = False
        self._taking: tuple[s.Play, ObjectId, int] | None = None
        """The action under way, its object on the stack, and the length of the log before it."""
        self._targets: list[s.Reference | tuple[()]] = []
        self._wishes: list[Counter[str]] = []
        self._source: ObjectId | None = None
        """That of the latest action."""
        self._declared: tuple[Picks, int, int] = ((), 0, 0)
        """The latest attackers or blockers, how many have been dropped since, and the length of the log before."""

    def respond(self, prompt: Prompt) -> Input:
        state = self._table.state
        assert state.waiting is not None
        if isinstance(prompt, ChooseAction) and prompt.purpose is Purpose.PRIORITY:
            response = self._with_priority(prompt)
        elif self._declines_to_pay(prompt):
            response = Answer(prompt.seat, state.waiting.number, cancel=True)
        else:
            response = self._decide(prompt)
        return Answer(prompt.seat, state.waiting.number, response) if isinstance(response, tuple) else response

    def _declines_to_pay(self, prompt: Prompt) -> bool:
        """A cost to attack or block. The declaration is then asked for again, with its attempts used up."""
        asked = [event.purpose for event in self._table.state.history.this_game(Asked)[-2:]]
        taxed = asked in ([Purpose.ATTACKERS, Purpose.PAYMENT], [Purpose.BLOCKERS, Purpose.PAYMENT])
        return taxed and prompt.cancellable and self.answers.take(lambda reply: reply.yes) is False

    def confirm_action(self) -> None:
        """Once the action under way must be over: fails the scenario unless it went as written."""
        if self._taking:
            (play, _, before), self._taking = self._taking, None
            if self._table.state.history.since(Returned, before + 1):
                raise Failure(play, "could not be completed, and was reversed")
            if left := [target for target in self._targets if target != ()]:
                raise Failure(play, f"could not target {spelled(left[0])}")

    def _with_priority(self, prompt: ChooseAction) -> Picks | Input:
        table, stack = self._table, self._table.state.stack
        self._waiting &= bool(stack)
        while not self._waiting and (scripted := self._next()):
            if isinstance(scripted, s.Announcement) and self._is_held_back(scripted):
                break
            if (
                isinstance(scripted, s.Announcement)
                and not matching(scripted, prompt.actions, table)
                and (by_hand := self._payer.by_hand(prompt))
            ):
                return by_hand
            self.actions.remove(scripted)
            match scripted:
                case s.Wait():
                    self._waiting = bool(stack)
                case s.Pass() if stack:
                    break
                case s.CheckNow():
                    when = f"in turn {scripted.turn}, {scripted.step}"
                    self.failed_checks += [(check, f"{when}: {why}") for check, why in failures(scripted.expect, table)]
                case s.GiveUp():
                    return Concede(prompt.seat)
                case s.AddCounters():
                    return self._place_counters(scripted, prompt.seat)
                case s.Cast() | s.Activate() | s.PlayLand():
                    return self._play(scripted, prompt)
        return ()

    def _next(self) -> s.AnyScriptedAction | None:
        state = self._table.state
        now = (scripted for scripted in self.actions if scripted.turn == state.turn and scripted.step is state.step)
        return next((scripted for scripted in now if not isinstance(scripted, s.Attack | s.Block)), None)

    def _is_held_back(self, scripted: s.Announcement) -> bool:
        early = scripted.in_response_to is not None and not self._table.is_on_stack(scripted.in_response_to)
        return early or (scripted.after is not None and self._table.is_on_stack(scripted.after))

    def _place_counters(self, scripted: s.AddCounters, seat: Seat) -> Input:
        state = self._table.state
        if not (found := self._table.find(scripted.card, state.battlefield)):
            raise Failure(scripted, "names no permanent")
        own = min(found, key=lambda id: state.objects[id].controller != seat)
        return Correct("scenario", seat, Counters(scripted.counter, scripted.count), (own,))

    def _play(self, play: s.Play, prompt: ChooseAction) -> Picks:
        state = self._table.state
        if not (actions := matching(play, prompt.actions, self._table)):
            raise Failure(play, "is not a legal action, or cannot be paid for")
        if isinstance(play, s.Cast) and not play.way:
            actions = self.answers.take(partial(self._in_that_way, actions=actions)) or actions
            offerings = [action for action in actions if action.keyword == "offering"]
            accepts = self.answers.take(_yes_or_no) if offerings else False  # It is an optional cost (CR 702.48a).
            actions = offerings if accepts else actions
        action = actions[0]
        if isinstance(play, s.Cast) and len(actions) > 1:
            action = self.answers.take(lambda reply: _permitted_by(reply, actions)) or action
        self._taking, self._source = (play, state.next_id, len(state.log)), action.object
        targets = play.targets if isinstance(play, s.Announcement) else ()
        self._targets = sorted(
            targets, key=lambda target: 0 if isinstance(target, tuple) else described(target).mode or 0
        )
        adds = isinstance(play, s.Activate) and (play.adds or (play.mana and (play.effect or "").partition(".")[0]))
        self._wishes = [tally(adds)] if adds else []
        return (prompt.actions.index(action),)

    def _in_that_way(self, reply: s.Reply, actions: list[Action]) -> list[Action] | None:
        ways = [action for action in actions if reply.way and is_way(action, reply, self._table)]
        return [permitted] if (permitted := _permitted_by(reply, ways)) else ways or None

    def _decide(self, prompt: Prompt) -> Picks:
        match prompt:
            case ChooseAction():
                picks, wishes = self._payer.pay(prompt, self._later_demand())
                self._wishes = [tally(str(wish)) for wish in wishes] or self._wishes
                return picks
            case Choose():
                return self._choose(prompt)
            case ChooseNumber():
                return self.answers.number(prompt)
            case Divide():
                return self.answers.divide(prompt)
            case Declare():
                return self._declare(prompt)
        raise TypeError(f"a scenario cannot answer {type(prompt).__name__}")

    def _declare(self, prompt: Declare) -> Picks:
        """One that was reversed before the player was asked anything else cost more than they could pay."""
        state, (picks, dropped, before) = self._table.state, self._declared
        if picks and len(state.history.since(Asked, before + 1)) == 1 and state.history.since(Returned, before + 1):
            self._declared = (picks, dropped + 1, len(state.log))
            return combat.without_last(prompt, picks, dropped + 1)
        if prompt.purpose is Purpose.ATTACKERS:
            picks, waiting = combat.attack(prompt, self._attempts(s.Attack), self._table)
            self.actions += waiting
        else:
            picks = combat.block(prompt, self._attempts(s.Block), self._table)
        self._declared = (picks, 0, len(state.log))
        return picks

    def _choose(self, prompt: Choose) -> Picks:
        if prompt.purpose is Purpose.PAYMENT:
            return prompt.default  # Convoke, delve and improvise pay only what mana cannot.
        if prompt.purpose is Purpose.MANA:
            if prompt.text.startswith("Pay"):
                return self._payer.spend(prompt, self._later_demand())
            mixes = [tally(option.label) for option in prompt.options]
            if wish := next((wish for wish in self._wishes if wish in mixes), None):
                self._wishes.remove(wish)
                return (mixes.index(wish),)
        if self._taking and prompt.source == self._taking[1] and prompt.purpose is Purpose.YES_OR_NO:
            self.answers.skip_refusal(prompt)
        own = self._taking is not None and prompt.purpose is Purpose.TARGETS and prompt.source == self._taking[1]
        for_mana = self._taking and prompt.harmful and prompt.source not in (self._source, self._taking[1])
        return self.answers.choose(prompt, self._targets if own else [], self._source if for_mana else None)

    def _attempts(self, kind: type[D]) -> list[D]:
        """Uses up this turn's."""
        attempts: list[D] = [
            scripted
            for scripted in self.actions
            if isinstance(scripted, kind) and scripted.turn == self._table.state.turn
        ]
        self.actions = [scripted for scripted in self.actions if scripted not in attempts]
        return attempts

    def _later_demand(self) -> Counter[str]:
        """Of the actions before this player's lands untap."""
        state = self._table.state
        seats = (state.primary(self._table.seat(self.name)) - state.active) % len(state.players) or len(state.players)
        untap = state.turn + seats // len(state.active_team)
        return demand([scripted for scripted in self.actions if (scripted.turn or 0) < untap], self._table)


def _yes_or_no(reply: s.Reply) -> bool | None:
    return reply.yes
