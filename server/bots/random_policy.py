"""The random policy, for playouts and load. It reads no view, and takes a prompt as the engine or the wire gives it."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from random import Random

from domain.engine import prompts as rules
from domain.engine.prompts import ActionKind, Picks
from domain.events.terms import Purpose, is_player
from server.bots.bot import legal_declaration
from server.protocol import prompts as wire

LAST_TURN = 60
"""A playout stops when this turn has ended."""
P_ACT, P_ATTACK, P_BLOCK = 0.8, 0.5, 0.3
_BY_DEFAULT = frozenset({Purpose.PAYMENT, Purpose.TRIGGER_ORDER, Purpose.COMBAT_DAMAGE})
_KEEP = (0,)


class RandomPolicy:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def decide(self, prompt: rules.Prompt | wire.WirePrompt, view: object = None) -> Picks:
        rng = self._rng
        if prompt.purpose is Purpose.MULLIGAN:
            return _KEEP
        if prompt.purpose in _BY_DEFAULT:
            return prompt.default
        match prompt:
            case rules.ChooseAction() | wire.ChooseAction():
                return self._act(prompt.actions)
            case rules.Declare():
                return self._declare(prompt)
            case wire.Declare():
                return self._declare(prompt.spelled_out())
            case rules.Choose() | wire.Choose():
                count = len(prompt.options)
                return tuple(rng.sample(range(count), rng.randint(prompt.least, min(prompt.most, count))))
            case rules.ChooseNumber() | wire.ChooseNumber():
                return (rng.randint(prompt.least, prompt.most),)
            case rules.Divide() | wire.Divide():
                return self._divide(prompt.total, len(prompt.options), prompt.least)
        raise TypeError(f"the random policy cannot answer {type(prompt).__name__}")

    def _act(self, actions: Sequence[rules.Action | wire.Action]) -> Picks:
        """A land if there is one; else, mostly, a card or ability. A card counts once however it can be played."""
        lands: dict[object, list[int]] = {}
        plays: dict[object, list[int]] = {}
        for index, action in enumerate(actions):
            if action.kind is ActionKind.PLAY_LAND:
                lands.setdefault(action.object, []).append(index)
            elif action.kind is ActionKind.CAST:
                plays.setdefault(action.object, []).append(index)
            elif action.kind is ActionKind.ACTIVATE:
                plays[action.object, index] = [index]
        if lands or (plays and self._rng.random() < P_ACT):
            return (self._rng.choice(self._rng.choice(list((lands or plays).values()))),)
        return ()

    def _declare(self, prompt: rules.Declare) -> Picks:
        rng, attacking = self._rng, prompt.purpose is Purpose.ATTACKERS
        declared = []
        for row, combatant in enumerate(prompt.combatants):
            if rng.random() < (P_ATTACK if attacking else P_BLOCK) or combatant.creature in prompt.required:
                candidates = combatant.candidates
                players = [index for index, each in enumerate(candidates) if is_player(each)] if attacking else ()
                pick = rng.choice(players or range(len(candidates)))
                declared.append((row, pick, candidates[pick]))
        if prompt.crowds:
            sizes = Counter(foe for _, _, foe in declared)
            illegal = {
                crowd.attacker
                for crowd in prompt.crowds
                if sizes[crowd.attacker] < crowd.least
                or (crowd.most is not None and sizes[crowd.attacker] > crowd.most)
            }
            declared = [entry for entry in declared if entry[2] not in illegal]
        picks = tuple([number for entry in declared for number in entry[:2]])
        return legal_declaration(prompt, picks)

    def _divide(self, total: int, shares: int, least: int) -> Picks:
        """Every division is equally likely: stars and bars."""
        places = total - least * shares + shares - 1
        bars = sorted(self._rng.sample(range(places), shares - 1))
        return tuple(least + after - before - 1 for before, after in pairwise([-1, *bars, places]))
