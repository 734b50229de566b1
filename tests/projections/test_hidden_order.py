"""Cards are picked in the order of their names. Those that stay hidden must not be seen to move in that order."""

import pytest

from domain.events.inputs import SetStops
from domain.events.objects import Revealed
from domain.events.terms import Purpose, Zone
from domain.events.values import EVERY_STOP
from tests.domain.comprehensive.giants import giants
from tests.story import pinned
from tests.twins import Dealt, Watched


def watched(zones, key=0):
    cards = [Dealt(0, zone, pinned(name)) for zone, names in zones.items() for name in names]
    return Watched(1, [*cards, Dealt(1, Zone.HAND, pinned("Forest"))], key=bytes([key]))


def play(game, name, picks=lambda prompt: range(prompt.most)):
    """Until its player has priority again, with it on the stack."""
    actions = enumerate(game.engine.prompt.actions)
    game.answer(tuple(place for place, action in actions if game.state.object(action.object).card == name))
    answer_questions(game, picks)


def answer_questions(game, picks):
    while (prompt := game.engine.prompt).purpose is not Purpose.PRIORITY:
        game.answer(tuple(picks(prompt)) if hasattr(prompt, "options") else prompt.default)


def resolve(game, name, picks=lambda prompt: range(prompt.most)):
    play(game, name, picks)
    while any(game.state.object(id).card == name for id in game.state.stack):
        game.answer(())
        answer_questions(game, picks)
    return game


def face_down(spell, key):
    cards = ["Divination", "Serra Angel"]
    state = resolve(watched({Zone.HAND: [spell, *cards], Zone.LIBRARY: cards}, key), spell).state
    return tuple(obj.card for _, obj in sorted(state.objects.items()) if obj.zone in (Zone.EXILE, Zone.BATTLEFIELD))


@pytest.mark.parametrize("spell", ["Stow Away", "Stow from Below", "Veil the Chosen"])
def test_one_face_down_card_tells_nothing_of_the_name_of_the_one_beside_it(spell):
    assert {face_down(spell, key) for key in range(8)} == {("Divination", "Serra Angel"), ("Serra Angel", "Divination")}


def test_cards_that_nobody_looked_at_go_face_down_in_the_order_of_their_library():
    assert len({face_down("Stow the Top", key) for key in range(8)}) == 1


def test_a_card_that_is_discarded_onto_a_library_is_not_told_between_the_others_by_its_name():
    def frames(kept):
        game = watched({Zone.BATTLEFIELD: ["Shelf of Second Thoughts"], Zone.HAND: ["Empty Pockets", kept, "Island"]})
        answers = iter([(0,), (1,)] if kept < "Island" else [(1,), (0,)])
        resolve(game, "Empty Pockets", lambda _: next(answers))
        assert [game.state.object(id).card for id in game.state.players[0].library] == [kept]
        return game.frames

    assert frames("Forest") == frames("Swamp")


def test_a_hidden_card_is_not_put_on_a_library_before_or_after_a_revealed_one_by_its_name():
    def frames(hidden):
        zones = {Zone.BATTLEFIELD: ["Forest", "Martyr of Spores"], Zone.HAND: ["Shelve Two", "Grizzly Bears", hidden]}
        game = watched(zones)
        game.apply(SetStops(0, EVERY_STOP))
        while not game.state.revealed:
            prompt = game.engine.prompt
            actions = enumerate(prompt.actions if prompt.purpose is Purpose.PRIORITY else ())
            game.answer(tuple(place for place, action in actions if action.kind == "activate") or prompt.default)
        answer_questions(game, lambda prompt: prompt.default)
        assert len(resolve(game, "Shelve Two").state.players[0].library) == 2
        return game.frames

    assert frames("Divination") == frames("Serra Angel")


def test_a_teammate_still_sees_a_card_once_it_is_no_longer_revealed(table):
    giants(table, you="Forest; Martyr of Spores; Hill Giant; hand: Grizzly Bears")
    while not table.state.revealed:
        actions = enumerate(table.prompt.actions if table.prompt.purpose is Purpose.PRIORITY else ())
        table.answer(tuple(place for place, action in actions if action.kind == "activate") or table.prompt.default)
    (card,) = table.state.revealed
    table.resolve()
    assert (table.state.revealed, table.state.objects[card].seen_by) == ({}, (0, 1))


def test_the_spells_of_a_revealed_hand_are_not_offered_in_the_order_that_they_were_drawn():
    def offered(*hand):
        cards = [Dealt(0, Zone.BATTLEFIELD, pinned(name)) for name in ("Open Borrowing", "Mountain", "Forest")]
        game = Watched(0, [*cards, *(Dealt(1, Zone.HAND, pinned(name)) for name in hand)])
        return [game.state.name(action.object) for action in game.engine.prompt.actions if action.kind == "cast"]

    assert offered("Ornithopter", "Grizzly Bears") == offered("Grizzly Bears", "Ornithopter") != []


def test_a_revealed_hand_is_logged_as_it_lies_so_that_stored_games_come_out_the_same(table):
    you, them = table(you="Swamp; hand: Duress", them="hand: Serra Angel; Forest; Grizzly Bears")
    you.cast("Duress", at=them)
    table.resolve()
    (shown,) = table.state.history.this_game(Revealed)
    assert [table.state.name(id) for id in shown.objects] == ["Serra Angel", "Forest", "Grizzly Bears"]
