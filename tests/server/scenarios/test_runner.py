import pytest

from server.scenarios.schema import Verdict
from tests.server.scenarios.writing import BOLT, A, B, check, count, do, side


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (do("cast", "Doom Blade"), "is not a legal action"),
        (do("cast", "Lightning Bolt", targets=["Mountain"]), 'could not target "Mountain"'),
        (do("cast", "Lightning Bolt", turn=2), "was never taken"),
        (do("cast", "Lightning Bolt", in_response_to="Counterspell"), "was never taken"),
    ],
)
def test_an_action_that_cannot_be_taken_as_written_fails(play, action, cause):
    outcome = play(BOLT, side(), action)
    assert outcome.verdict is Verdict.FAIL
    assert cause in outcome.problems[0]


@pytest.mark.parametrize(
    ("a", "fields", "verdict", "cause"),
    [
        (side("Mountian"), {}, Verdict.UNSUPPORTED, "did you mean Mountain"),
        (side(), {"expects": [check("life", 1, **A)]}, Verdict.ERROR, "fields are unknown: expects"),
        (side(), {"answers": {"C": []}}, Verdict.ERROR, "there is no player C"),
        (side("Plains"), {"expect": [check("tapped", True, card={"id": "x"})]}, Verdict.ERROR, "no card has the id"),
        (side(), {"expect": [check("life", 20, plaeyr="A")]}, Verdict.ERROR, "unknown field `plaeyr`"),
        (side([{"card": "Plains", "count": 5000}]), {}, Verdict.ERROR, "at most 5,000 cards"),
    ],
)
def test_a_scenario_that_cannot_be_run_names_the_cause(play, a, fields, verdict, cause):
    outcome = play(a, side(), **fields)
    assert outcome.verdict is verdict
    assert cause in outcome.problems[0]


def test_the_position_applies_replacements_but_triggers_nothing(holds):
    a = side("Garruk Wildspeaker; Wall of Omens", library="Forest; Island")
    expect = [check("counters", 3, card="Garruk Wildspeaker", counter="loyalty"), count("hand", "Forest", 1)]
    holds(a, side(), stop=(3, "draw"), expect=[*expect, check("count", 1, zone="hand", **A)])


@pytest.mark.parametrize(
    ("stop", "life", "cards"),
    [
        ((1, "declare_blockers"), 20, 0),
        ((1, "first_strike_damage"), 20, 0),
        ((1, "combat_damage"), 16, 0),
        ((2, "upkeep"), 16, 0),
        ((2, "draw"), 16, 1),
    ],
)
def test_play_stops_as_the_step_ends_or_where_it_would_have(holds, stop, life, cards):
    expect = [check("life", life, **B), check("count", cards, zone="hand", **B)]
    holds(side("Serra Angel"), side(), do("attack", "Serra Angel", step="declare_attackers"), stop=stop, expect=expect)


def test_two_casts_share_the_stack_and_the_opponent_answers_the_topmost(holds):
    holds(
        side("Mountain; Mountain", hand="Lightning Bolt; Burst Lightning"),
        side("Island; Island", hand="Counterspell"),
        do("cast", "Lightning Bolt", targets=[B]),
        do("cast", "Burst Lightning", targets=[B]),
        do("check", expect=[check("count", 2, zone="stack")]),
        do("cast", "Counterspell", by="B", targets=["Lightning Bolt"], in_response_to="Burst Lightning"),
        expect=[check("life", 18, **B)],
    )


def test_targets_keep_their_order_when_the_first_is_the_only_one_possible(holds):
    b = side([{"card": "Llanowar Elves"}, {"card": "Llanowar Elves", "id": "second"}])
    fight = do("cast", "Prey Upon", targets=["Giant Spider", {"id": "second"}])
    holds(side("Forest; Giant Spider", hand="Prey Upon"), b, fight, expect=[count("graveyard", {"id": "second"}, 1)])


def test_abilities_are_found_by_cost_effect_keyword_or_mana(holds):
    holds(
        side("Garruk Wildspeaker; Bonesplitter; Shivan Reef; Thermo-Alchemist"),
        side(),
        do("activate", cost="{T}", effect="This creature deals 1 damage to ea"),
        do("wait"),
        do("activate", cost="−1"),
        do("wait"),
        do("activate", adds="{R}"),
        do(
            "check",
            expect=[
                check("mana", 1, color="red", **A),
                check("can", False, action={"do": "activate", "cost": "+1"}, **A),
            ],
        ),
        do("activate", keyword="equip", targets=["Beast Token"]),
        expect=[
            check("life", 19, **B),
            check("pt", [5, 3], card="Beast Token"),
            check("base_pt", [3, 3], card="Beast Token"),
            check("has_attached", True, card="Beast Token", attachment="Bonesplitter"),
            check("color", True, card="Beast Token", color="green"),
            check("type", True, card="Beast Token", type="Beast"),
            check("keyword", False, card="Beast Token", keyword="defender"),
        ],
    )


def test_wording_that_lags_behind_takes_the_ability_that_begins_most_like_it(holds):
    old = do("activate", effect="Thermo-Alchemist deals 1 damage to each of your opponents")
    holds(side("Mountain; Thermo-Alchemist"), side(), old, expect=[check("life", 19, **B)])


def test_an_illegal_block_is_left_out_and_the_others_are_kept(holds):
    holds(
        side("Boggart Brute; Diregraf Ghoul; Flametongue Kavu"),
        side("Wall of Omens; Giant Spider"),
        *(do("attack", card, step="declare_attackers", defender=B) for card in ("Boggart Brute", "Flametongue Kavu")),
        do("block", "Wall of Omens", by="B", step="declare_blockers", attacker="Boggart Brute"),
        do("block", "Giant Spider", by="B", step="declare_blockers", attacker="Flametongue Kavu"),
        expect=[check("life", 17, **B), count("graveyard", "Giant Spider", 1)],
    )


def test_a_surplus_attack_waits_for_a_later_combat_and_then_lapses(holds):
    outcome = holds(
        side("Moraug, Fury of Akoum", hand="Mountain"),
        side(),
        *[do("attack", "Moraug, Fury of Akoum", step="declare_attackers")] * 3,
        do("play_land", "Mountain", step="postcombat_main"),
        expect=[check("life", 5, **B)],
    )
    assert [warning.endswith("lapsed") for warning in outcome.warnings] == [True]


def test_counters_can_be_placed_and_a_concession_ends_play(holds):
    holds(
        side("Serra Angel"),
        side(),
        do("add_counters", "Serra Angel", counter="+1/+1", count=2),
        do("concede", by="B"),
        expect=[check("pt", [6, 6], card="Serra Angel"), check("won", True, **A), check("lost", True, **B)],
    )


def test_permanents_that_have_yet_to_enter_are_not_in_exile(holds, invent):
    text = "Gorger enters with a number of +1/+1 counters on it equal to the greatest mana value among cards in exile."
    invent("Gorger", "Creature — Eldrazi", text)
    holds(side("Gorger; Serra Angel", exile="Llanowar Elves"), side(), expect=[check("pt", [2, 2], card="Gorger")])


def test_teams_share_their_turn_their_life_and_their_combat(holds):
    elves = side("Llanowar Elves")
    holds(
        None,
        None,
        do("attack", "Llanowar Elves", step="declare_attackers", defender={"player": "C"}),
        do("attack", "Llanowar Elves", step="declare_attackers", defender={"player": "D"}, by="B"),
        do(
            "block", "Giant Spider", step="declare_blockers", attacker={"card": "Llanowar Elves", "player": "A"}, by="D"
        ),
        players={"A": elves, "B": elves, "C": side(), "D": side("Giant Spider") | {"life": 9}},
        team_size=2,
        expect=[check("life", 30, **B), check("life", 8, player="C"), count("graveyard", "Llanowar Elves", 1, **A)],
    )


def test_teammates_cannot_be_given_different_life_totals(play):
    players = {name: side() | {"life": life} for name, life in zip("ABCD", (5, 6, 7, 7), strict=True)}
    outcome = play(None, None, players=players, team_size=2)
    assert (outcome.verdict, "share their life total" in str(outcome.problems)) == (Verdict.ERROR, True)
