"""One viewer's table, kept up by patches."""

from collections.abc import Collection

from domain.events.game import GameRestarted, Returned
from domain.events.players import PlayerControlled
from domain.events.terms import Entity, ObjectId, Seat, Zone
from domain.events.turn import TurnBegan
from domain.state.state import State
from projections.commanders import CHANGED_BY, commanders
from projections.recent_events import RecentEvents
from projections.sight import Sight
from projections.totals import outdated, totals
from projections.view import ObjectView, Patch, TableView, ViewId

_CHANGE_ANYTHING = frozenset({Returned, PlayerControlled, GameRestarted})


class Patcher:
    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.view = TableView.empty()
        self._sick: set[ObjectId] = set()

    def patch(self, recent: RecentEvents) -> Patch:
        """What it changes. The caller applies that to `view`."""
        view, sight = self.view, self.sight
        state, kinds, status = recent.state, recent.kinds, recent.status if recent.status != view.status else None
        if recent.only_status and len(sight.faces) == len(view.faces) and view.players:
            return Patch(status)
        if not _CHANGE_ANYTHING.isdisjoint(kinds):
            sight.follow_control(state, len(state.log))
        objects, gone = self._objects(state, self._touched(recent))
        stack = sight.known_ids(state.stack) if objects or gone else view.stack
        this_turn = totals(state, sight, state.turn) if outdated(view.this_turn, kinds) else view.this_turn
        leaders = view.commanders if CHANGED_BY.isdisjoint(kinds) else commanders(state, sight)
        return Patch(
            status,
            tuple(
                [
                    seen
                    for player in state.players
                    if (seen := sight.player(state, player)) != view.players.get(player.seat)
                ]
            ),
            tuple(objects),
            tuple(gone),
            stack if stack != view.stack else None,
            tuple(sight.faces[len(view.faces) :]),
            this_turn if this_turn != view.this_turn else None,
            leaders if leaders != view.commanders else None,
        )

    def _touched(self, recent: RecentEvents) -> set[Entity]:
        if not _CHANGE_ANYTHING.isdisjoint(recent.kinds):
            return {*recent.state.objects, *recent.state.phased_out, *self.sight.ids}
        return recent.touched | self._sick if TurnBegan in recent.kinds else recent.touched

    def _objects(self, state: State, touched: set[Entity]) -> tuple[list[ObjectView], list[ViewId]]:
        sight, shown = self.sight, self.view.objects
        present, changed, gone = [], [], []
        self._sick -= touched
        for id in _in_order_of_meeting(state, touched, sight.controlled):
            subject = state.former[id] if id in state.phased_out else state.objects.get(id)
            if subject is None:
                if (known := sight.ids.get(id)) is not None and known in shown:
                    gone.append(known)
            elif sight.follows(subject):
                sight.meet(id)
                present.append(subject)
            elif sight.ids.get(id) in shown:
                gone.append(sight.lose(id))
        # Nor may the order in which another player's cards go tell when each was drawn.
        gone.sort(key=lambda id: id if shown[id].zone is Zone.HAND and shown[id].owner != sight.viewpoint else 0)
        # Only now does every object that they can refer to have its id.
        for subject in present:
            seen = sight.object(state, subject)
            if seen.summoning_sick:
                self._sick.add(subject.id)
            if seen != shown.get(seen.id):
                changed.append(seen)
        return changed, gone


def _in_order_of_meeting(state: State, touched: set[Entity], controlled: Collection[Seat]) -> list[Entity]:
    """By id, except that cards shown in a hand go by name, because their ids tell when each was drawn."""
    ids = sorted(touched)
    if not (state.revealed or controlled):
        return ids
    shown = touched & {*state.revealed, *(id for seat in controlled for id in state.players[seat].hand)}
    by_name = iter(sorted(shown, key=lambda id: (state.object(id).card, id)))
    return [next(by_name) if id in shown else id for id in ids]
