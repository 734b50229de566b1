"""Pays mana so as to leave a player's later actions payable."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from domain.abilities.mana_cost import symbols, tally
from domain.abilities.mana_mix import Mix
from domain.abilities.mana_uses import Purchase
from domain.engine.prompts import ActionKind, Choose, ChooseAction, Picks
from domain.events.mana import by_type
from domain.events.terms import MANA_TYPES
from domain.rules.mana.available import Use, as_mix, supplies
from domain.rules.mana.planner import Planner, Supply
from server.scenarios.schema import Activate, AnyScriptedAction, Can, Cast, CheckNow, Play
from server.scenarios.table import Table, described

_SCALE = 100


def demand(actions: Iterable[AnyScriptedAction], table: Table) -> Counter[str]:
    """The symbols of each type of mana in the costs that these actions name or that their cards have."""
    plays: list[Play] = []
    for scripted in actions:
        if isinstance(scripted, CheckNow):
            plays += [check.action for check in scripted.expect if isinstance(check, Can) and check.expected]
        elif isinstance(scripted, Cast | Activate):
            plays.append(scripted)
    faces = {face.name: face for card in table.state.cards.values() for face in card.faces}
    costs = []
    for play in plays:
        face = faces.get(described(play.card).card or "") if play.card else None
        if isinstance(play, Activate):
            named = _cost_of(play.effect, face.abilities) if play.effect and face else ""
            costs.append(play.adds or play.cost or play.cost_starts or play.keyword or named)
        elif face:
            costs.append(face.mana_cost)
    return Counter(part for symbol in symbols("".join(costs)) for part in symbol.split("/") if part in MANA_TYPES)


def _cost_of(effect: str, abilities: Iterable[str]) -> str:
    """That of the first activated ability that has these words after its colon."""
    parts = (ability.partition(": ") for ability in abilities)
    return next((cost for cost, _, rest in parts if effect.casefold() in rest.casefold()), "")


class Payer:
    """The first attempt at a scenario looks ahead. Later ones pay at random, for what looking ahead cannot see."""

    def __init__(self, table: Table, attempt: int) -> None:
        self._table = table
        self._random = Random(attempt) if attempt else None
        self._tried: set[object] = set()
        self.had_a_choice = False

    def pay(self, prompt: ChooseAction, later: Counter[str]) -> tuple[Picks, tuple[Mix, ...]]:
        """The next source to use, with the mana to ask of it; or none, to leave the rest to the engine's own plan."""
        assert prompt.source is not None
        ctx = self._table.rules().context(prompt.source, prompt.seat)
        unplanned = None if prompt.source in prompt.planned else prompt.source
        sources = supplies(ctx, Purchase(written=prompt.cost, total=prompt.cost), unplanned)
        kinds = {self._table.state.name(id) for id in sources}
        self.had_a_choice |= len(kinds) > 1
        if len(kinds) < 2 or not (later or self._random):
            return (), ()
        pool = as_mix(self._table.state.players[prompt.seat].pool)
        plan = Planner(pool, self._ranked(list(sources.values()), later)).plan(prompt.cost)
        for use in plan.uses[:1] if plan else ():
            for index, action in enumerate(prompt.actions):
                if use.entry and action.object == use.source and action.text == use.entry.node.text:
                    return (index,), use.wishes
        return (), ()

    def by_hand(self, prompt: ChooseAction) -> Picks:
        """A mana ability that payments do not count on, such as one that sacrifices a creature. Once a step each."""
        game, state = self._table.rules(), self._table.state
        for index, action in enumerate(prompt.actions):
            key = (state.turn, state.step, action)
            untried = action.kind is ActionKind.MANA and key not in self._tried
            if untried and action.object not in supplies(game.context(action.object, prompt.seat), Purchase()):
                self._tried.add(key)
                return (index,)
        return ()

    def _ranked(self, sources: list[Supply[Use]], later: Counter[str]) -> list[Supply[Use]]:
        types = [set("".join(option.mana.types for option in source.yields).upper()) for source in sources]
        plenty = Counter(type for own in types for type in own)
        noise: dict[object, int] = {}
        ranked = []
        for source, own in zip(sources, types, strict=True):
            scarcity = max(_SCALE * later[type] // plenty[type] for type in own)
            rank = source.rank * _SCALE + scarcity * (10 if scarcity >= _SCALE else 1)
            if self._random:
                rank = noise.setdefault((source.rank, source.yields), rank + self._random.randrange(5 * _SCALE))
            ranked.append(replace(source, rank=rank))
        return ranked

    def spend(self, prompt: Choose, later: Counter[str]) -> Picks:
        """Which mana in the pool pays a generic cost."""
        self.had_a_choice = True
        pool = Counter(by_type(self._table.state.players[prompt.seat].pool))

        def shortfall(index: int) -> float:
            missing = later - (pool - tally(prompt.options[index].label))
            return missing.total() + (2 * self._random.random() if self._random else 0)

        return (min((i for i, option in enumerate(prompt.options) if symbols(option.label)), key=shortfall),)
