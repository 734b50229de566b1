from typing import get_args

import pytest
from msgspec.structs import replace

from domain.events.changed_objects import CHANGED_OBJECTS
from domain.events.game import Reason, Returned, StopsSet
from domain.events.move import AnyEvent
from domain.events.objects import (
    CharacteristicsChanged,
    PhasedIn,
    PhasedOut,
    Recomputed,
    Revealed,
    Tapped,
    TurnedFaceUp,
    Verb,
)
from domain.events.terms import CardType, Zone
from domain.events.values import EVERY_STOP, Characteristics
from projections.view import Onlooker

ANN, BOB = 0, 1


def names(view, zone):
    return [view.faces[each.face].name for each in view.objects.values() if each.zone is zone]


def test_a_hand_is_seen_by_its_player_and_a_library_by_nobody(log):
    log.card(ANN, Zone.HAND, "Shock")
    log.card(ANN, Zone.LIBRARY, "Bear")
    log.end_move()
    for viewpoint, viewer in log.viewers.items():
        shown = ["Shock"] if viewpoint in (ANN, Onlooker.EVERYTHING) else []
        assert names(viewer.view, Zone.HAND) == [face.name for face in viewer.view.faces] == shown
        assert len(viewer.view.objects) == len(shown)
        assert (viewer.view.players[ANN].hand, viewer.view.players[ANN].library) == (1, 1)


def test_a_revealed_hand_tells_neither_its_order_nor_which_copy_is_played_later(log, other_log):
    def frames(log, hand, played):
        cards = [log.card(ANN, Zone.HAND, name) for name in hand]
        log.add(Revealed(tuple(cards)))
        revealing = log.end_move()[BOB]
        log.move(cards[played], Zone.BATTLEFIELD, Verb.PLAY)
        return revealing, log.end_move()[BOB]

    first = frames(log, ["Forest", "Shock", "Forest"], played=0)
    assert first == frames(other_log, ["Shock", "Forest", "Forest"], played=2)
    assert first[0].lines[0].text == "Ann reveals Forest ×2 and Shock"


def test_ids_and_moments_do_not_count_what_is_hidden(log, other_log):
    log.add(StopsSet(ANN, EVERY_STOP))
    assert log.end_move()[BOB] is None
    log.state.next_id += 7
    for each in (log, other_log):
        each.card(ANN, Zone.BATTLEFIELD, "Bear")
    assert log.end_move()[BOB] == other_log.end_move()[BOB]


@pytest.mark.parametrize("zone", [Zone.HAND, Zone.LIBRARY])
def test_an_effect_on_a_hidden_card_shows_nothing(log, zone):
    card = log.card(ANN, zone, "Bear")
    log.end_move()
    log.add(CharacteristicsChanged((Recomputed((card,), Characteristics("Bear", colors="U")),)))
    assert log.end_move()[BOB] is None


def test_a_card_exiled_face_down_is_on_the_table_without_a_face(log):
    log.move(log.card(ANN, Zone.HAND, "Shock"), Zone.EXILE, seen_by=(ANN,))
    log.end_move()
    view = log.viewers[BOB].view
    assert [(each.zone, each.face) for each in view.objects.values()] == [(Zone.EXILE, None)]
    assert view.faces == []
    assert names(log.viewers[ANN].view, Zone.EXILE) == ["Shock"]


def test_a_face_down_permanent_is_known_to_its_controller_alone_until_it_is_turned_up(log):
    blank = Characteristics(types=(CardType.CREATURE,), power=2, toughness=2)
    morph = log.move(log.card(ANN, Zone.HAND, "Bear"), Zone.BATTLEFIELD, own=blank, face_down=True)
    told = log.told()
    assert told[BOB] == ["A face-down creature enters the battlefield from Ann's hand"]
    assert told[ANN] == ["Bear (face down) enters the battlefield from Ann's hand"]
    assert log.viewers[BOB].view.faces == [blank]
    own = log.viewers[ANN].view
    assert [own.faces[each.card[0]].name for each in own.objects.values()] == ["Bear"]
    log.add(TurnedFaceUp(morph))
    log.end_move()
    assert names(log.viewers[BOB].view, Zone.BATTLEFIELD) == ["Bear"]


def test_a_permanent_phases_in_under_the_id_that_it_phased_out_with(log):
    bear = log.card(ANN, Zone.BATTLEFIELD, "Bear")
    (before,) = log.end_move()[BOB].patch.objects
    log.add(PhasedOut(bear))
    assert log.end_move()[BOB].patch.objects == (replace(before, phased_out=True),)
    log.add(PhasedIn(bear))
    assert log.end_move()[BOB].patch.objects == (before,)


def test_every_event_about_objects_says_which_it_touches():
    invisible = {
        "Shuffled",
        "RevealedAsDrawn",
        "LibraryArranged",
        "Revealed",
        "EffectBegan",
        "EffectUsed",
        "EffectEnded",
    }
    about_objects = {kind for kind in get_args(AnyEvent) if kind.__module__ == Tapped.__module__}
    assert {kind.__name__ for kind in about_objects - set(CHANGED_OBJECTS)} == invisible


def test_a_cancelled_spell_goes_back_to_being_hidden(log):
    shock = log.card(ANN, Zone.HAND, "Shock")
    checkpoint = len(log.state.log)
    log.end_move()
    log.move(shock, Zone.STACK, Verb.CAST)
    log.end_move()
    assert names(log.viewers[BOB].view, Zone.STACK) == ["Shock"]
    log.add(Returned(checkpoint, Reason.CANCELLED, ANN))
    log.end_move()
    assert (log.viewers[BOB].view.objects, log.viewers[BOB].view.stack) == ({}, ())
    assert names(log.viewers[ANN].view, Zone.HAND) == ["Shock"]


def test_a_patch_holds_only_what_its_move_touched_and_no_text_twice(log):
    bears = [log.card(ANN, Zone.BATTLEFIELD, "Bear") for _ in range(300)]
    assert len(log.end_move()[BOB].patch.faces) == 1
    log.add(Tapped(bears[7]))
    patch = log.end_move()[BOB].patch
    assert [each.tapped for each in patch.objects] == [True]
    assert (patch.players, patch.faces, patch.status) == ((), (), None)
