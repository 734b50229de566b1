import pytest
from msgspec.structs import replace

from domain.events.inputs import Answer, Rewind
from domain.events.terms import Step
from server.protocol.review import Sureness
from server.review import reviewing
from tests.server.review.stories import miss_lethal, review_of
from tests.story import Table


def anns(table):
    return [mistake for mistake in review_of(table).mistakes if mistake.seat == 0 and mistake.turn == 1]


def test_a_missed_lethal_is_proven_and_named_once(table):
    miss_lethal(table)
    [mistake] = anns(table)
    assert (mistake.sureness, mistake.played) == (Sureness.PROVEN, "do not attack")
    assert mistake.better == ("attack Bob with Hill Giant", "cast Lightning Bolt", "target Bob")
    assert mistake.cost.mean > 0.05


@pytest.mark.parametrize(
    ("bobs", "proven"),
    [
        ("Grizzly Bears", True),
        ("2 Grizzly Bears", False),
        ("Prodigal Pyromancer", False),
        ("Mountain; hand: Lightning Bolt", True),
    ],
)
def test_a_proof_tries_every_block_and_ability_but_no_hidden_card(table, bobs, proven):
    table(life=1, Ann="Llanowar Elves; Doomed Traveler", Bob=bobs)
    table.next_turn()
    assert any(mistake.sureness is Sureness.PROVEN for mistake in anns(table)) == proven


def test_a_win_that_needs_a_draw_is_not_proven(table):
    table(life=3, Ann="3 Island; Mountain; hand: Divination; library: 10 Lightning Bolt", Bob="")
    table.next_turn()
    assert Sureness.PROVEN not in {mistake.sureness for mistake in anns(table)}


def bolt(target, bobs_hand="Plains"):
    table = Table()
    ann, bob = table(
        Ann="Mountain; tapped Hill Giant; hand: Lightning Bolt", Bob=f"Vampire Nighthawk; hand: {bobs_hand}"
    )
    ann.cast("Lightning Bolt", at=ann[target] if target == "Hill Giant" else bob[target])
    table.next_turn()
    return table


def test_burning_ones_own_creature_is_a_clear_mistake_and_burning_theirs_is_none():
    [mistake] = anns(bolt("Hill Giant"))
    assert mistake.played == "target Ann's Hill Giant with Lightning Bolt"
    assert mistake.better[0] == "target Bob's Vampire Nighthawk with Lightning Bolt"
    assert mistake.sureness is Sureness.CLEAR
    assert 0 < mistake.cost.low <= mistake.cost.mean <= mistake.cost.high
    assert anns(bolt("Vampire Nighthawk")) == []


def test_a_card_that_the_player_could_not_see_changes_nothing():
    assert anns(bolt("Hill Giant", "Shivan Dragon")) == anns(bolt("Hill Giant", "Serra Angel")) != []


def test_an_attack_into_a_hidden_trick_is_no_mistake(table):
    ann, bob = table(Ann="Hill Giant", Bob="Mountain; hand: Lightning Bolt")
    ann.attack("Hill Giant")
    bob.cast("Lightning Bolt", at=ann["Hill Giant"])
    table.next_turn()
    assert anns(table) == []


def test_what_was_taken_back_is_not_judged(table):
    ann, bob = table(Ann="Mountain; tapped Hill Giant; hand: Lightning Bolt", Bob="Vampire Nighthawk")
    checkpoint = table.state.waiting.n
    ann.cast("Lightning Bolt", at=ann["Hill Giant"])
    table.resolve()
    table.apply(Rewind(checkpoint, ann.seat))
    ann.cast("Lightning Bolt", at=bob["Vampire Nighthawk"])
    table.next_turn()
    assert (anns(table), review_of(table).caveats) == ([], ())


def test_passing_the_whole_turn_gives_up_the_second_main_phase_too(table):
    ann, _ = table(Ann="5 Plains; hand: Serra Angel", Bob="3 Forest; Grizzly Bears")
    stops = replace(table.state.players[ann.seat].stops, pass_turn=1)
    table.apply(Answer(ann.seat, table.state.waiting.number, stops=stops))
    table.next_turn()
    [mistake] = anns(table)
    assert (mistake.step, mistake.better) == (Step.PRECOMBAT_MAIN, ("cast Serra Angel",))


def test_an_answer_that_todays_rules_play_differently_is_owned_up_to_and_the_rest_is_judged(table):
    ann, _ = table(life=3, Ann="Mountain; hand: Plains; Lightning Bolt", Bob="")
    ann.play("Plains")
    table.moves[-1] = replace(table.moves[-1], input=replace(table.moves[-1].input, picks=(99,)))
    table.next_turn()
    review = review_of(table)
    assert review.caveats == ("Some decisions of turn 1 are not judged, as today's rules would play them differently.",)
    assert [mistake.sureness for mistake in review.mistakes] == [Sureness.PROVEN]


def test_decisions_past_the_limit_are_owned_up_to(table, monkeypatch):
    monkeypatch.setattr(reviewing, "MOST_DECISIONS", 1)
    table(Ann="hand: Plains", Bob="hand: Plains")
    for _ in range(3):
        table.next_turn()
    review = review_of(table)
    assert (review.judged, review.caveats) == (1, ("Only 1 decisions are judged, which leaves turns 1-3.",))
