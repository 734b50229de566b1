"""A replay lists the effects in force, and whether one began can depend on a hidden card."""

from domain.events.terms import Purpose, Zone
from projections.replay.builder import ReplayBuilder
from tests.story import pinned
from tests.twins import Dealt, Watched


def effects_shown(viewpoint, stolen):
    cards = [(0, Zone.BATTLEFIELD, "Island"), (0, Zone.HAND, "Choosy Theft"), (1, Zone.LIBRARY, stolen)]
    game = Watched(viewpoint, [Dealt(seat, zone, pinned(name)) for seat, zone, name in cards])
    while not game.state.exile:
        prompt = game.engine.prompt
        actions = enumerate(prompt.actions if prompt.purpose is Purpose.PRIORITY else ())
        game.answer(tuple(place for place, action in actions if action.kind == "cast") or prompt.default)
    return len(ReplayBuilder.after(viewpoint, game.moves).replay.last.effects)


def test_leave_to_cast_a_face_down_card_does_not_tell_its_type():
    assert effects_shown(1, "Grizzly Bears") == effects_shown(1, "Lightning Bolt")
    assert effects_shown(0, "Grizzly Bears") == effects_shown(0, "Lightning Bolt") + 1
