import pytest

from tests.server.scenarios.writing import BOLT, A, B, check, count, do, side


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


def test_a_restated_mode_keeps_its_printed_number(holds, invent):
    switch = "Switch each creature's power and toughness until end of turn."
    invent("Reversal", "Instant", f"Choose one —\n• You gain 1 life.\n• {switch}")
    a, expect = side("Island; Giant Spider", hand="Reversal"), [check("pt", [4, 2], card="Giant Spider")]
    holds(a, side(), do("cast", "Reversal"), answers={"A": [{"mode": 2}]}, expect=expect)


def test_a_number_answers_a_choice_among_numbers(holds, invent):
    invent("Wish", "Sorcery", "Choose a number between 0 and 5. You gain life equal to the chosen number.")
    a, expect = side("Island", hand="Wish"), [check("life", 23, **A)]
    holds(a, side(), do("cast", "Wish"), answers={"A": [{"number": 3}]}, expect=expect)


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
