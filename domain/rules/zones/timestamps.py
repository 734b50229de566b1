"""The order of permanents that enter together (CR 613.7m)."""

from itertools import combinations

from domain.abilities.changes import Change, Layer
from domain.abilities.kinds import Standing
from domain.abilities.selectors import Source
from domain.engine.choices import choose_order
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal
from domain.events.terms import Zone
from domain.rules.zones.entering import Enter

_Static = tuple[Change, bool]
"""A change, and whether it is only to the permanent that makes it."""


def in_timestamp_order(game: Game, final: list[Proposal]) -> Procedure[list[Proposal]]:
    """A player is asked only about those whose static abilities could overrule each other."""
    cards = {each.object: each for each in final if isinstance(each, Enter) and each.object and each.stands(game)}
    statics = {id: found for id, enter in cards.items() if (found := _statics(game, enter))} if len(cards) > 1 else {}
    pairs = (pair for pair in combinations(statics, 2) if _overrule(statics[pair[0]], statics[pair[1]]))
    if not (rivals := {id for pair in pairs for id in pair}):
        return final
    order: list[Proposal] = []
    for seat in game.state.in_turn_order():
        theirs = [id for id, enter in cards.items() if id in rivals and enter.controller == seat]
        if len({cards[id].printed(game) for id in theirs}) > 1:
            text = "Order the permanents that enter together. Where their effects disagree, the last one wins."
            theirs = yield from choose_order(game, seat, theirs, text)
        order += map(cards.__getitem__, theirs)
    places = [place for place, each in enumerate(final) if each in order]
    for place, enter in zip(places, order, strict=True):
        final[place] = enter
    return final


def _statics(game: Game, enter: Enter) -> list[_Static]:
    watches = game.reader.abilities(enter.printed(game).abilities).watches.get(Zone.BATTLEFIELD, ())
    return [
        (watch.node, watch.holder.subject == Source())
        for _, watch in watches
        if isinstance(watch.node, Change) and not watch.node.defining and isinstance(watch.holder, Standing)
    ]


def _overrule(ones: list[_Static], others: list[_Static]) -> bool:
    return any(
        one != other and one.layer is other.layer and not (own and others_own) and (_undoes(one) or _undoes(other))
        for one, own in ones
        for other, others_own in others
    )


def _undoes(change: Change) -> bool:
    return change.disturbs_sources or change.layer in (Layer.COLOR, Layer.SET_SIZE)
