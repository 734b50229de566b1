import json

import pytest

from domain.cards.facts import CardFacts, FaceFacts
from server.cards.catalogue import Catalogue
from server.cards.records import CardData, CardRecord
from server.cards.store import CardStore
from server.scenarios.files import read_scenarios
from server.scenarios.runner import run
from server.scenarios.schema import Verdict

A, B = {"player": "A"}, {"player": "B"}


def side(battlefield="", **zones):
    def cards(names):
        return [{"card": name} for name in names.split("; ") if name] if isinstance(names, str) else names

    listed = {"battlefield": battlefield, "library": [{"card": "Plains", "count": 9}]} | zones
    return {zone: cards(names) for zone, names in listed.items()}


def do(action, card=None, *, by="A", turn=1, step="precombat_main", **fields):
    return {"turn": turn, "step": step, "player": by, "do": action, **({"card": card} if card else {}), **fields}


def check(kind, value, **fields):
    return {"check": kind, "is": value, **fields}


def count(zone, card, value, **fields):
    return check("count", value, zone=zone, card=card, **fields)


@pytest.fixture
def play(tmp_path):
    def play(a, b, *actions, stop=(1, "end"), **fields):
        scenario = {"players": {"A": a, "B": b}, "actions": actions, "stop": {"turn": stop[0], "step": stop[1]}}
        path = tmp_path / "scenario.json"
        path.write_text(json.dumps(scenario | fields))
        return run(read_scenarios(path)[0], Catalogue(tmp_path))

    return play


@pytest.fixture
def holds(play):
    def holds(*arguments, **fields):
        outcome = play(*arguments, **fields)
        assert (outcome.verdict, outcome.problems) == (Verdict.PASS, ()), "\n".join(outcome.history)
        return outcome

    return holds


BOLT = side("Mountain", hand="Lightning Bolt")


def test_a_failed_check_says_what_was_found_and_what_happened(play):
    outcome = play(BOLT, side(), do("cast", "lightning bolt", targets=[B]), expect=[check("life", 16, **B)])
    assert (outcome.verdict, outcome.problems) == (
        Verdict.FAIL,
        ('{"check": "life", "player": "B", "is": 16}, but found 17',),
    )
    assert any("Lightning Bolt deals 3 damage to B" in line for line in outcome.history)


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


def test_payment_spares_what_later_actions_need(holds):
    holds(
        side("Mountain; Forest; Plains; Swamp", hand="Bonesplitter; Lightning Bolt; Llanowar Elves; Doomed Traveler"),
        side(),
        *(
            action
            for card in ("Bonesplitter", "Lightning Bolt", "Llanowar Elves", "Doomed Traveler")
            for action in (do("cast", card), do("wait"))
        ),
        expect=[check("count", 0, zone="hand", **A)],
    )


@pytest.mark.parametrize("lands", ["Mountain; Plains", "Plains; Mountain"])
def test_payment_is_tried_again_when_a_later_cost_could_not_be_foreseen(holds, lands):
    a = side(lands, hand=[{"card": "Bonesplitter"}, {"card": "Lightning Bolt", "id": "bolt"}])
    holds(a, side(), do("cast", "Bonesplitter"), do("cast", {"id": "bolt"}), expect=[check("life", 17, **B)])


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


@pytest.mark.parametrize(
    ("card", "answers", "life"),
    [
        ("Burst Lightning", [], 16),
        ("Burst Lightning", [{"number": 1}, {"yes": False}], 18),
        ("Blaze", [], 16),
        ("Blaze", [{"number": 9}, {"number": 2}], 18),
        ("Arc Lightning", [{"objects": [B | {"amount": 1}, A | {"amount": 2}]}], 19),
    ],
)
def test_the_first_answer_that_fits_is_used_or_else_the_default(holds, card, answers, life):
    a = side([{"card": "Mountain", "count": 5}], hand=card)
    holds(a, side(), do("cast", card), answers={"A": answers}, expect=[check("life", life, **B)])


def test_modes_are_numbered_as_printed_even_if_some_cannot_be_chosen(holds):
    a, expect = side("Island; Mountain", hand="Izzet Charm"), [count("graveyard", "Plains", 2)]
    holds(a, side("Llanowar Elves"), do("cast", "Izzet Charm"), answers={"A": [{"mode": 3}]}, expect=expect)


@pytest.mark.parametrize(("strict", "unused"), [(True, 0), (False, 1)])
def test_a_forced_choice_uses_up_an_answer_only_if_strict(holds, strict, unused):
    a, answers = side("Plains", hand="Swords to Plowshares"), {"A": [{"objects": ["Serra Angel"]}]}
    outcome = holds(a, side("Serra Angel"), do("cast", "Swords to Plowshares"), strict=strict, answers=answers)
    assert len(outcome.warnings) == unused


def test_a_way_to_cast_comes_from_the_action_or_from_an_answer(holds):
    holds(
        side([{"card": "Island", "count": 8}], hand="Mulldrifter", graveyard="Think Twice"),
        side(),
        do("cast", "Mulldrifter"),
        do("cast", way="flashback"),
        answers={"A": [{"way": "evoke"}]},
        expect=[count("graveyard", "Mulldrifter", 1), count("exile", "Think Twice", 1)],
    )


@pytest.mark.parametrize(("first", "cards"), [("When Mulldrifter enters, draw", 0), ("evoke", 2)])
def test_the_trigger_that_is_named_first_resolves_last(holds, first, cards):
    holds(
        side("Island; Island; Island", hand="Mulldrifter"),
        side(),
        do("cast", "Mulldrifter", way="evoke"),
        do("pass"),
        do("pass"),
        do("check", expect=[check("count", cards, zone="hand", **A)]),
        answers={"A": [{"option" if first == "evoke" else "trigger": first}]},
    )


@pytest.mark.parametrize(("first", "left"), [("Revenant", 1), ("Herder", 0)])
def test_a_keywords_trigger_is_named_by_a_source_that_has_moved(holds, invent, first, left):
    invent("Revenant", "Creature — Zombie", "Unearth {0}")
    blink = "exile target creature you control, then return that card to the battlefield under its owner's control"
    invent("Herder", "Enchantment", f"At the beginning of your end step, {blink}.")
    a, expect = side("Herder", graveyard="Revenant"), [count("battlefield", "Revenant", left)]
    holds(a, side(), do("activate", "Revenant"), answers={"A": [{"choose": [first]}]}, expect=expect)


def test_the_last_card_put_on_top_is_topmost(holds):
    a = side("Island", hand="Preordain", library="Forest; Swamp; Plains")
    answers = {"A": [{"objects": []}, {"choose": ["Forest"]}]}
    holds(a, side(), do("cast", "Preordain"), answers=answers, expect=[count("hand", "Swamp", 1)])


def test_an_illegal_block_is_left_out_and_the_others_are_kept(holds):
    holds(
        side("Boggart Brute; Diregraf Ghoul; Flametongue Kavu"),
        side("Wall of Omens; Giant Spider"),
        *(do("attack", card, step="declare_attackers", defender=B) for card in ("Boggart Brute", "Flametongue Kavu")),
        do("block", "Wall of Omens", by="B", step="declare_blockers", attacker="Boggart Brute"),
        do("block", "Giant Spider", by="B", step="declare_blockers", attacker="Flametongue Kavu"),
        expect=[check("life", 17, **B), count("graveyard", "Giant Spider", 1)],
    )


def test_as_many_creatures_attack_as_can_be_paid_for(holds, invent):
    toll = "Creatures can't attack you unless their controller pays {2} for each of those creatures."
    invent("Toll Keeper", "Creature — Human", toll)
    holds(
        side("Plains; Plains; Boggart Brute; Flametongue Kavu"),
        side("Toll Keeper"),
        *(do("attack", card, step="declare_attackers") for card in ("Boggart Brute", "Flametongue Kavu")),
        expect=[check("life", 17, **B)],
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


def test_a_check_holds_for_one_match_unless_it_says_all(play):
    a = side([{"card": "Plains", "tapped": True}, {"card": "Plains"}])
    one = check("tapped", True, card="Plains")
    assert [play(side(), a, expect=[each]).verdict for each in (one, one | {"all": True})] == ["pass", "fail"]


@pytest.fixture
def invent(tmp_path):
    def invent(name, type_line, text):
        face = FaceFacts(name, type_line, "{1}", text, power="1", toughness="1")
        CardStore(tmp_path).save([CardData([CardRecord(CardFacts(name, (face,)))], {})])

    return invent


@pytest.mark.parametrize(("answers", "angels"), [([], 2), ([{"yes": False}], 1)])
def test_an_offer_to_pick_something_takes_a_yes_or_no(holds, invent, answers, angels):
    invent("Mimic", "Creature — Shapeshifter", "You may have Mimic enter as a copy of any creature on the battlefield.")
    expect = [
        count("battlefield", "Serra Angel", angels),
        count("battlefield", {"card": "Serra Angel", "copy": False}, 1),
    ]
    holds(side("Island", hand="Mimic"), side("Serra Angel"), do("cast", "Mimic"), answers={"A": answers}, expect=expect)


def test_a_face_down_spell_is_answered_by_name_and_turned_up_by_keyword(holds, invent):
    invent("Lurker", "Creature — Beast", "Morph {G}\nWhen Lurker is turned face up, you become the monarch.")
    holds(
        side([{"card": "Forest", "count": 4}], hand="Lurker"),
        BOLT,
        do("cast", "Lurker", way="morph"),
        do("cast", "Lightning Bolt", by="B", targets=[A], in_response_to="Lurker"),
        do("wait"),
        do("check", expect=[check("pt", [2, 2], card={"face_down": True})]),
        do("activate", keyword="turn face up", cost="{G}"),
        expect=[check("monarch", True, **A), check("life", 17, **A)],
    )


@pytest.mark.parametrize(("pays", "life"), [(True, 16), (False, 20)])
def test_a_cost_to_attack_takes_a_yes_or_no(holds, invent, pays, life):
    tax = "their controller pays {1} for each creature they control that's attacking you"
    invent("Toll", "Creature — Wall", f"Creatures can't attack you unless {tax}.")
    attack, expect = do("attack", "Serra Angel", step="declare_attackers"), [check("life", life, **B)]
    holds(side("Serra Angel; Plains"), side("Toll"), attack, answers={"A": [{"yes": pays}]}, expect=expect)


@pytest.mark.parametrize("answer", [{"choose": ["Sexton"]}, {"way": "alternative", "source": "Sexton"}])
def test_an_answer_names_the_permission_that_is_used_up(holds, invent, answer):
    invent("Mourner", "Enchantment", "Once during each of your turns, you may cast a spell from your graveyard.")
    invent(
        "Sexton", "Enchantment", "Once during each of your turns, you may cast an instant spell from your graveyard."
    )
    invent("Trinket", "Artifact", "")
    a = side("Mourner; Sexton; Mountain; Mountain", graveyard="Lightning Bolt; Trinket")
    actions = do("cast", "Lightning Bolt", targets=[B]), do("wait"), do("cast", "Trinket")
    holds(a, side(), *actions, answers={"A": [answer]}, expect=[count("battlefield", "Trinket", 1)])


@pytest.mark.parametrize(
    ("answers", "life"),
    [
        ([{"choose": ["Greeter", "Guest"]}], 20),
        ([{"choose": ["Guest", "Greeter"]}], 21),
        ([{"yes": True}, {"objects": []}], 20),
    ],
)
def test_spells_on_offer_are_cast_in_the_order_named_and_yes_casts_one(holds, invent, answers, life):
    invent("Feast", "Sorcery", "You may cast any number of spells from your hand without paying their mana costs.")
    invent("Greeter", "Creature — Human", "Whenever another creature enters, you gain 1 life.")
    invent("Guest", "Creature — Human", "")
    expect = [check("life", life, player="A"), count("battlefield", "Greeter", 1)]
    holds(
        side("Island", hand="Feast; Greeter; Guest"), side(), do("cast", "Feast"), answers={"A": answers}, expect=expect
    )


def test_a_target_with_no_amount_takes_no_share(holds, invent):
    text = "Justice deals 3 damage divided as you choose among any number of targets. Target opponent gains 3 life."
    invent("Justice", "Sorcery", text)
    answers = {"A": [{"objects": [{"card": "Serra Angel", "amount": 3}]}, {"objects": [B]}]}
    expect = [check("life", 23, player="B"), check("damage", 3, card="Serra Angel")]
    holds(side("Island", hand="Justice"), side("Serra Angel"), do("cast", "Justice"), answers=answers, expect=expect)


def test_a_harmful_aura_that_enters_without_a_target_goes_on_the_opponents_creature(holds, invent):
    invent("Recall", "Sorcery", "Return target enchantment card from your graveyard to the battlefield.")
    a = side("Island; Serra Angel", hand="Recall", graveyard="Pacifism")
    expect = [check("has_attached", True, card="Serra Angel", player="B", attachment="Pacifism")]
    holds(a, side("Serra Angel"), do("cast", "Recall"), expect=expect)


def test_an_empty_list_before_the_yes_declines_an_offer(holds, invent):
    invent("Feast", "Sorcery", "You may cast a spell from your hand without paying its mana cost.")
    a, answers = side("Island", hand="Feast; Serra Angel"), {"A": [{"choose": []}, {"yes": True}]}
    holds(a, side(), do("cast", "Feast"), answers=answers, expect=[count("hand", "Serra Angel", 1)])


@pytest.mark.parametrize(
    ("narrowed", "offered"),
    [
        ({}, True),
        (B, False),
        ({"source": "Lightning Bolt", "purpose": "targets"}, True),
        ({"source": "Mountain"}, False),
        ({"purpose": "yes_or_no"}, False),
        ({"option": "Llanowar Elves"}, True),
        ({"option": B}, True),
        ({"option": "Mountain"}, False),
    ],
)
def test_a_check_can_ask_whether_a_choice_was_offered(holds, narrowed, offered):
    before = do("check", expect=[check("offered", False, **A | narrowed)])
    bolt = do("cast", "Lightning Bolt", targets=["Llanowar Elves"])
    holds(BOLT, side("Llanowar Elves"), before, bolt, expect=[check("offered", offered, **A | narrowed)])


@pytest.mark.parametrize(("lives", "drawn"), [((0, 0), True), ((0, 1), False), ((1, 1), False)])
def test_a_check_can_ask_whether_the_game_was_drawn(holds, lives, drawn):
    holds(side() | {"life": lives[0]}, side() | {"life": lives[1]}, expect=[check("draw", drawn)])


def test_a_restated_mode_keeps_its_printed_number(holds, invent):
    switch = "Switch each creature's power and toughness until end of turn."
    invent("Reversal", "Instant", f"Choose one —\n• You gain 1 life.\n• {switch}")
    a, expect = side("Island; Giant Spider", hand="Reversal"), [check("pt", [4, 2], card="Giant Spider")]
    holds(a, side(), do("cast", "Reversal"), answers={"A": [{"mode": 2}]}, expect=expect)


def test_a_number_answers_a_choice_among_numbers(holds, invent):
    invent("Wish", "Sorcery", "Choose a number between 0 and 5. You gain life equal to the chosen number.")
    a, expect = side("Island", hand="Wish"), [check("life", 23, **A)]
    holds(a, side(), do("cast", "Wish"), answers={"A": [{"number": 3}]}, expect=expect)


def test_payments_spare_the_colors_of_a_later_ability_that_is_named_by_its_effect(holds, invent):
    invent("Prism Altar", "Artifact", "{5}: Draw a card.\n{W}{U}{B}{R}{G}: You gain 3 life.")
    a = side("Prism Altar; Plains; Island; Swamp; Mountain; Forest; Mind Stone; Sol Ring; Sol Ring")
    first, second = (do("activate", "Prism Altar", effect=effect) for effect in ("Draw", "You gain"))
    holds(a, side(), first, second, expect=[check("life", 23, **A)])


def test_shares_in_answers_that_do_not_follow_each_other_are_of_different_divisions(holds):
    def share(card, amount):
        return {"objects": [{"card": card, "amount": amount}]}

    first = [{"number": 3}, share("Serra Angel", 2), share("Giant Spider", 1)]
    holds(
        side([{"card": "Mountain", "count": 9}], hand="Rolling Thunder; Rolling Thunder"),
        side("Serra Angel; Giant Spider; Shivan Dragon"),
        do("cast", "Rolling Thunder"),
        do("cast", "Rolling Thunder", step="postcombat_main"),
        answers={"A": [*first, {"number": 1}, share("Shivan Dragon", 1)]},
        expect=[check("damage", 2, card="Serra Angel"), check("damage", 1, card="Shivan Dragon")],
    )


def test_an_answer_can_name_a_card_that_the_player_has_not_seen(holds, invent):
    invent(
        "Censor",
        "Creature — Human",
        "As Censor enters, choose a card name.\nSpells with the chosen name can't be cast.",
    )
    barred = check("can", False, action={"do": "cast", "card": "Lightning Bolt"}, **B)
    actions = do("cast", "Censor"), do("check", by="B", step="end", expect=[barred])
    holds(side("Island", hand="Censor"), BOLT, *actions, answers={"A": [{"option": "Lightning Bolt"}]})


@pytest.mark.parametrize(("adds", "verdict"), [("{R}", Verdict.PASS), ("{C}", Verdict.FAIL)])
def test_the_mana_to_add_picks_a_color_of_any_color(play, invent, adds, verdict):
    invent("Prism", "Artifact", "{T}: Add one mana of any color.")
    actions = do("activate", adds=adds), do("check", expect=[check("mana", 1, color="red", **A)])
    outcome = play(side("Prism"), side(), *actions)
    assert outcome.verdict is verdict
    assert all("is not a legal action" in problem for problem in outcome.problems)


@pytest.mark.parametrize(("target", "can"), [(B, True), ("Llanowar Elves", True), ("Mountain", False)])
def test_a_can_check_heeds_targets(holds, target, can):
    aimed = check("can", can, action={"do": "cast", "card": "Lightning Bolt", "targets": [target]}, **A)
    holds(BOLT, side("Llanowar Elves"), do("check", expect=[aimed]))


def test_permanents_that_have_yet_to_enter_are_not_in_exile(holds, invent):
    text = "Gorger enters with a number of +1/+1 counters on it equal to the greatest mana value among cards in exile."
    invent("Gorger", "Creature — Eldrazi", text)
    holds(side("Gorger; Serra Angel", exile="Llanowar Elves"), side(), expect=[check("pt", [2, 2], card="Gorger")])


ELVES, ANGEL = "Llanowar Elves", "Serra Angel"
TWO_MODES = "Choose one —\n• Tap target creature.\n• Target player mills a card."
KICKED = "Kicker {1}\nTap target creature. If this spell was kicked, target player mills a card."


@pytest.mark.parametrize(
    ("text", "targets", "can"),
    [
        ("Tap target creature.", [ELVES, ANGEL], False),
        ("Tap up to two target creatures.", [ELVES, ANGEL], True),
        ("Tap up to two target creatures.", [ELVES, ELVES], False),
        ("Tap two target creatures.", [ELVES], True),
        ("Tap target creature. Untap target creature.", [ELVES, ELVES], True),
        ("Tap target creature. Untap another target creature.", [ELVES, ELVES], False),
        ("Tap target creature. Target player mills a card.", [B, ELVES], False),
        ("Tap up to one target creature. Target player mills a card.", [[], B], True),
        ("Tap two target creatures that share a creature type.", [ELVES, ANGEL], False),
        (TWO_MODES, [B], True),
        (TWO_MODES, [ELVES, B], False),
        (KICKED, [ELVES, B], True),
    ],
)
def test_a_can_check_takes_its_targets_together(holds, invent, text, targets, can):
    invent("Aim", "Sorcery", text)
    aimed = check("can", can, action={"do": "cast", "card": "Aim", "targets": targets}, **A)
    holds(side("Island; Island", hand="Aim"), side(f"{ELVES}; {ANGEL}; {ANGEL}"), do("check", expect=[aimed]))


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
