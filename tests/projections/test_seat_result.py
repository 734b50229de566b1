from domain.events.inputs import Answer
from domain.events.terms import Purpose, Step
from domain.events.values import Card, Characteristics
from projections.seat_result import SeatResult, card_results, colors_seen, deck_colors, seat_result
from server.tools.simulation import begin, load_deck


def test_a_hand_that_is_sent_back_and_the_card_put_under_are_not_drawn():
    recording = begin((load_deck("neheb"), load_deck("moraug")), 1, first=1)
    engine, state = recording.engine, recording.engine.state
    first_hand = {state.objects[id].card for id in state.players[0].hand}
    while not state.turn:
        prompt = engine.prompt
        again = prompt.purpose is Purpose.MULLIGAN and (prompt.seat, state.players[0].mulligans) == (0, 0)
        recording.apply(Answer(prompt.seat, state.waiting.number, (1,) if again else prompt.default))
    kept = {state.objects[id].card for id in state.players[0].hand}
    assert first_hand - kept
    assert card_results(state, 0).drawn == kept
    assert (seat_result(state, 0), seat_result(state, 1)) == (SeatResult(False, 1, 0), SeatResult(True, 0, 1))


def test_a_card_is_stuck_once_two_of_its_owners_turns_have_begun_with_it_in_hand(table):
    you, _ = table(you="Mountain; library: Forest; Hill Giant; Firebolt", them="Plains")
    table.advance_to(Step.PRECOMBAT_MAIN, turn=7)
    assert card_results(table.state, 0).stuck == {"Forest"}
    table.advance_to(Step.PRECOMBAT_MAIN, turn=9)
    you.play("Forest")
    results = card_results(table.state, 0)
    assert (results.drawn, results.stuck) == ({"Forest", "Hill Giant", "Firebolt", "Plains"}, {"Hill Giant"})


def test_an_opponents_colors_count_only_once_they_have_been_shown(table):
    hidden = "hand: Warbreak Trumpeter; Grizzly Bears; library: Island"
    you, them = table(you=f"3 Plains; {hidden}", them="Swamp; hand: Wipe the Slate")
    you.cast("Warbreak Trumpeter", way="morph")
    table.resolve()
    table.next_turn()
    assert (colors_seen(table.state, them.seat), colors_seen(table.state, you.seat)) == ("W", "B")
    them.cast("Wipe the Slate", at=you)
    table.resolve()
    assert colors_seen(table.state, them.seat) == "WG"


def test_a_color_that_need_not_be_paid_is_not_taken_for_one_of_the_decks(table):
    you, them = table(you="Mountain; hand: Rakdos Cackler", them="Plains")
    you.cast("Rakdos Cackler")
    assert "B" not in colors_seen(table.state, them.seat)
    costs = {"{1}{R/G}{B}": "BRG", "{U/P}": "U", "{2/W}{R}{R/W}": "WR", "": "G"}
    faces = (Characteristics("Spell", mana_cost=cost, colors=colors) for cost, colors in costs.items())
    assert [deck_colors(Card("Spell", (face,), ("",))) for face in faces] == [{"B"}, set(), {"R"}, {"G"}]
