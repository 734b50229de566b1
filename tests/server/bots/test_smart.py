from random import Random

import pytest

from domain.cards.starter import starter_decks
from domain.engine.engine import Engine
from domain.events.inputs import Answer, SeatSetup, Start
from domain.events.terms import Purpose, Step
from server.bots import levels
from server.bots.policy import Policy
from server.bots.search.deciding import candidates
from server.bots.search.plans import Plan, described, picks_for
from server.bots.search.searching import explore
from server.bots.search.worlds import Worlds
from server.bots.smart import SmartBot
from server.bots.valuing.traits import traits
from server.tools.simulation import begin, load_deck, play_out
from tests.server.bots.playing import let_bot_play, play_turn
from tests.story import KEY, pinned


def permanents(table, player):
    objects = (table.state.objects[id] for id in table.state.battlefield)
    return sorted(obj.now.name for obj in objects if obj.controller == player.seat and not obj.is_land)


def life(table, player):
    return table.state.players[player.seat].life


@pytest.mark.parametrize(
    ("lands", "spell", "keeps"),
    [
        (0, "Llanowar Elves", False),
        (1, "Grizzly Bears", False),
        (1, "Llanowar Elves", True),
        (3, "Grizzly Bears", True),
        (7, "Grizzly Bears", False),
        (0, "Lotus Petal", False),
        (3, "Counterspell", False),
        (3, "Hill Giant", False),
    ],
)
def test_it_keeps_a_hand_that_has_both_mana_and_spells(lands, spell, keeps):
    deck, cards = ("Forest", spell) * 20, [pinned("Forest"), pinned(spell)]
    for key in range(2000):
        engine = Engine(KEY + b"%d" % key, cards)
        engine.apply(Start((SeatSetup("Ann", deck), SeatSetup("Bob", deck)), first=0))
        if sum(engine.state.objects[id].is_land for id in engine.state.players[0].hand) == lands:
            break
    assert SmartBot(0, Random(0), levels.NORMAL).answer(engine) == (int(not keeps),)


def test_it_does_not_keep_a_hand_whose_only_lands_must_return_another():
    deck = ("Returning Marsh", "Diregraf Ghoul") * 20
    for key in range(5):
        engine = Engine(KEY + b"%d" % key, list(map(pinned, set(deck))))
        engine.apply(Start((SeatSetup("Ann", deck), SeatSetup("Bob", deck)), first=0))
        assert SmartBot(0, Random(0), levels.NORMAL).answer(engine) == (1,)


def test_it_goes_down_to_three_cards_rather_than_keep_no_land():
    deck, sizes = ("Lotus Petal", "Llanowar Elves") * 24 + ("Forest",) * 12, set()
    for key in range(60):
        engine = Engine(KEY + b"%d" % key, list(map(pinned, set(deck))))
        engine.apply(Start((SeatSetup("Ann", deck), SeatSetup("Bob", deck)), first=0))
        bot, state = SmartBot(0, Random(0), levels.NORMAL), engine.state
        while (prompt := engine.prompt) and not state.turn:
            hand, picks = state.players[0].hand, prompt.default if prompt.seat else bot.answer(engine)
            if (
                not prompt.seat
                and prompt.purpose is Purpose.MULLIGAN
                and not any(state.objects[id].is_land for id in hand)
            ):
                assert picks == (int(len(hand) > 3),)
                sizes.add(len(hand))
            engine.apply(Answer(prompt.seat, state.questions[prompt.seat], picks))
    assert sizes >= {7, 6, 5}


def test_it_plays_the_land_that_casts_its_hand_and_spends_all_its_mana(table):
    bot, _ = table(bot="3 Plains; hand: Plains; Forest; Doomed Traveler; Giant Spider", them="")
    play_turn(table, bot)
    assert permanents(table, bot) == ["Giant Spider"]


def test_it_burns_the_best_creature_that_it_can_kill(table):
    bot, them = table(bot="Mountain; hand: Lightning Bolt", them="Serra Angel; Vampire Nighthawk; Doomed Traveler")
    play_turn(table, bot)
    assert permanents(table, them) == ["Doomed Traveler", "Serra Angel"]


def test_it_burns_the_player_when_that_wins(table):
    bot, _ = table(life=3, bot="Mountain; hand: Lightning Bolt", them="Vampire Nighthawk")
    play_turn(table, bot)
    assert table.state.winners == (bot.seat,)


def test_it_divides_damage_so_as_to_kill(table):
    bot, them = table(bot="3 Mountain; hand: Arc Lightning", them="Serra Angel; Diregraf Ghoul; Llanowar Elves")
    play_turn(table, bot)
    assert permanents(table, them) == ["Serra Angel"]


def test_it_holds_harm_that_could_only_hit_its_own_side(table):
    bot, _ = table(bot="2 Swamp; 2 Plains; Giant Spider; hand: Doom Blade; Pacifism", them="Diregraf Ghoul")
    play_turn(table, bot)
    (pacifism,) = (obj for obj in table.state.objects.values() if obj.now.name == "Pacifism")
    assert table.state.name(pacifism.attached_to) == "Diregraf Ghoul"
    assert "Giant Spider" in permanents(table, bot)


def test_it_attacks_only_with_what_cannot_be_blocked_well(table):
    bot, them = table(bot="Serra Angel; Young Pyromancer", them="Pelakka Wurm")
    play_turn(table, bot)
    assert life(table, them) == 16


def test_it_keeps_a_blocker_home_when_the_attack_back_would_kill_it(table):
    bot, them = table(life=4, bot="Giant Spider", them="tapped Serra Angel")
    play_turn(table, bot)
    assert life(table, them) == 4


@pytest.mark.parametrize(("starting_life", "left"), [(20, ["Llanowar Elves"]), (4, [])])
def test_it_gives_up_a_blocker_only_to_stay_alive(table, starting_life, left):
    _, bot = table(life=starting_life, them="Flametongue Kavu", bot="Llanowar Elves")
    table.run(lambda: table.prompt.purpose is Purpose.ATTACKERS)
    table.answer((0, 0))
    let_bot_play(table, bot, until=lambda: table.state.step is Step.END)
    assert permanents(table, bot) == left


def test_two_blockers_kill_what_neither_could_alone(table):
    them, bot = table(them="Serra Angel", bot="2 Giant Spider")
    them.attack("Serra Angel")
    let_bot_play(table, bot, until=lambda: table.state.step is Step.END)
    assert permanents(table, them) == []


def test_it_makes_the_opponent_discard_and_not_itself(table):
    bot, them = table(bot="Swamp; hand: Pry Loose; Serra Angel", them="4 Plains; hand: Serra Angel; Hill Giant")
    play_turn(table, bot)
    assert (bot.hand, them.hand) == (["Serra Angel"], ["Hill Giant"])


def test_life_that_a_spell_costs_its_own_player_does_not_make_it_a_threat():
    assert not traits(pinned("Pry Loose").faces[0]).threat
    assert traits(pinned("Slow Drain").faces[0]).threat


@pytest.mark.parametrize("seed", range(4))
def test_it_keeps_a_land_on_top_while_it_is_short_of_lands(table, seed):
    library = "library: Plains; 9 Plains; 6 Hill Giant; 9 Doomed Traveler"
    bot, _ = table(bot=f"hand: Ransom Note; 2 Plains; 2 Serra Angel; {library}", them="")
    turn = table.state.turn
    let_bot_play(table, bot, lambda: table.state.turn > turn, seed=seed)
    assert "Ransom Note" in permanents(table, bot)
    assert bot.graveyard == []


def test_it_animates_a_land_in_time_to_attack_with_it(table):
    bot, them = table(bot="Mutavault; Swamp", them="")
    play_turn(table, bot)
    assert life(table, them) == 18


def test_it_crews_before_combat(table):
    bot, them = table(bot="Heavy Wagon; Grizzly Bears", them="")
    play_turn(table, bot)
    assert life(table, them) == 15


@pytest.mark.parametrize("level", [levels.FAST.scaled(0), levels.NORMAL], ids=["by rule of thumb", "by search"])
def test_it_chooses_the_modes_of_a_sweeper_that_spare_its_own_side(table, level):
    bot, them = table(bot="6 Plains; Sol Ring; hand: Clean Slate", them="Serra Angel; Hill Giant")
    play_turn(table, bot, level)
    assert (permanents(table, bot), permanents(table, them)) == (["Sol Ring"], [])


def test_tokens_with_haste_are_no_combat_trick(table):
    bot, _ = table(bot="Mountain; hand: Hasty Muster", them="")
    while table.state.step is Step.PRECOMBAT_MAIN:
        table.answer(SmartBot(table.prompt.seat, Random(0), levels.FAST).by_rule_of_thumb(table.engine))
    assert permanents(table, bot) == ["Goblin Token"] * 2


def test_an_opponent_who_keeps_cancelling_does_not_make_it_give_up_its_turn(table):
    bot, _ = table(step=Step.UPKEEP, bot="hand: Forest", them="Mountain; hand: Lightning Bolt")
    table.answer()
    for _ in range(6):
        table.answer([place for place, action in enumerate(table.prompt.actions) if action.kind == "cast"])
        table.answer(cancel=True)
    play_turn(table, bot)
    assert "Forest" in bot.battlefield


def test_a_name_that_was_written_in_can_be_part_of_a_plan(table):
    you, _ = table(you="Island; hand: Pithing Needle", them="")
    you.cast("Pithing Needle")
    table.run(lambda: table.prompt.purpose is Purpose.OPTION)
    picks = (len(table.prompt.options), *map(ord, "Sol Ring"))
    assert picks_for(table.state, table.prompt, described(table.state, table.prompt, picks)) == picks


def test_it_casts_a_door_of_a_room(table):
    bot, _ = table(bot="5 Swamp; hand: Dim Study", them="")
    play_turn(table, bot)
    assert "Demon Token" in permanents(table, bot)


@pytest.mark.parametrize(("spell", "hand"), [("Unstoppable Brute", ["Counterspell"]), ("Giant Spider", [])])
def test_it_counters_only_what_can_be_countered(table, spell, hand):
    them, bot = table(them=f"4 Forest; hand: {spell}", bot="2 Island; hand: Counterspell")
    them.cast(spell)
    let_bot_play(table, bot, until=lambda: not table.state.stack)
    assert bot.hand == hand


def test_it_puts_counters_on_its_own_creature(table):
    bot, _ = table(bot="2 Forest; hand: Growing Mentor", them="Serra Angel")
    play_turn(table, bot)
    assert [obj.controller for obj in table.state.objects.values() if obj.counters] == [bot.seat]


def test_it_does_not_draw_more_than_its_library_holds(table):
    bot, _ = table(bot="Island; hand: Deep Draught", them="")
    play_turn(table, bot)
    assert bot.hand == ["Deep Draught"]


def test_it_does_not_return_the_land_that_it_has_just_played(table):
    bot, _ = table(bot="2 Swamp; hand: Returning Marsh", them="")
    play_turn(table, bot)
    assert bot.hand == ["Swamp"]


@pytest.mark.parametrize(
    ("side", "starting_life"),
    [
        ("Swamp; hand: 2 Lotus Petal; 2 Dark Ritual; Draining Storm", 10),
        ("2 Swamp; hand: Seek Anything; Lotus Petal; Dark Ritual; library: 3 Swamp; Draining Storm", 8),
        ("Copying Shaman; 3 Island; hand: Untapping Sprite", 20),
        ("hand: Ember Spirit; Lightning Bolt", 3),
        ("5 Mountain; Sol Ring; hand: Blaze", 6),
    ],
)
def test_it_finds_a_combination_that_wins_this_turn(table, side, starting_life):
    bot, _ = table(life=starting_life, bot=side, them="")
    play_turn(table, bot)
    assert table.state.winners == (bot.seat,)


@pytest.mark.parametrize("side", ["Forest; hand: Budding Hydra", "2 Island; hand: Open Order", "hand: Endless One"])
def test_it_does_not_cast_a_spell_with_x_as_zero_for_nothing(table, side):
    bot, _ = table(bot=side, them="")
    hand = bot.hand
    play_turn(table, bot)
    assert bot.hand == hand


def test_it_casts_a_spell_with_x_as_zero_where_x_only_limits_what_it_hits(table):
    bot, them = table(bot="Plains; hand: Measured Exile", them="Free Colossus")
    play_turn(table, bot)
    assert permanents(table, them) == []


def test_by_rule_of_thumb_it_sees_what_x_would_let_a_spell_hit(table):
    bot, _ = table(bot="5 Plains; hand: Measured Exile", them="Hill Giant")
    assert SmartBot(bot.seat, Random(0), levels.FAST).by_rule_of_thumb(table.engine) != ()


def test_it_puts_back_the_cards_that_it_needs_least(table):
    bot, _ = table(bot="4 Island; 2 Plains; hand: Deep Thought; 2 Serra Angel", them="")
    bot.cast("Deep Thought")
    while table.state.stack:
        table.answer(SmartBot(table.prompt.seat, Random(0), levels.FAST).by_rule_of_thumb(table.engine))
    assert sorted(bot.hand) == ["Plains", "Serra Angel", "Serra Angel"]


def test_it_keeps_the_mana_for_a_counterspell_and_draws_as_the_opponents_turn_ends(table):
    bot, _ = table(bot="3 Island; hand: Island; Counterspell; Late Study", them="")
    play_turn(table, bot)
    assert "Late Study" in bot.hand
    play_turn(table, bot)
    assert bot.graveyard == ["Late Study"]


def test_it_keeps_a_crew_at_home_when_only_a_vehicle_can_block(table):
    bot, them = table(life=4, bot="Flying Wagon; Grizzly Bears", them="Serra Angel")
    play_turn(table, bot)
    assert not any(obj.tapped for obj in table.state.objects.values())
    them.attack("Serra Angel")
    play_turn(table, bot)
    assert life(table, bot) == 4


@pytest.mark.parametrize(("starting_life", "draws"), [(20, True), (2, False)])
def test_it_counts_the_life_that_its_own_permanents_will_take(table, starting_life, draws):
    bot, _ = table(life=starting_life, bot="Heavy Crown", them="")
    play_turn(table, bot, levels.FAST)
    assert ("Plains" in bot.battlefield) == draws


def test_a_line_that_spends_a_card_for_nothing_is_no_candidate(table):
    bot, _ = table(bot="Forest; hand: Fog", them="")
    lines = explore(Worlds(table.engine, bot.seat, Random(0)), table.state, table.prompt, levels.NORMAL, Plan())
    assert any(line.actions for line in lines)
    assert [rival.picks for rival in candidates(lines, most=3)] == [()]


def test_it_does_not_discard_the_third_land_that_it_is_waiting_for(table):
    bot, _ = table(bot="Plains; hand: Idle Sifting; 2 Plains; 3 Doom Blade; library: 9 Murder", them="Hill Giant")
    bot.cast("Idle Sifting")
    play_turn(table, bot)
    assert "Plains" not in bot.graveyard


def test_it_does_not_spend_removal_on_a_land_that_the_opponent_can_replace(table):
    bot, _ = table(bot="2 Swamp; hand: Uneven Bargain", them="2 Mutavault; library: 40 Plains")
    play_turn(table, bot)
    assert bot.hand == ["Uneven Bargain"]


@pytest.mark.parametrize(("starting_life", "left"), [(20, 20), (9, 6)])
def test_it_chooses_the_mode_that_drains_once_the_opponent_is_low(table, starting_life, left):
    bot, them = table(life=starting_life, bot="2 Swamp; hand: Hungry Idol", them="")
    bot.cast("Hungry Idol")
    while table.state.stack or table.prompt.purpose is not Purpose.PRIORITY:
        table.answer(SmartBot(table.prompt.seat, Random(0), levels.FAST).by_rule_of_thumb(table.engine))
    assert life(table, them) == left


def test_it_expects_two_blockers_to_join_against_its_attacker(table):
    bot, them = table(bot="Serra Angel", them="2 Giant Spider")
    play_turn(table, bot)
    assert life(table, them) == 20


def test_by_rule_of_thumb_it_copies_the_best_creature_that_is_not_its_own_legend(table):
    bot, _ = table(bot="2 Island; Old Champion; hand: Mirror Rite", them="Hill Giant")
    while "Mirror Rite" not in bot.graveyard:
        table.answer(SmartBot(table.prompt.seat, Random(0), levels.FAST).by_rule_of_thumb(table.engine))
    assert "Hill Giant" in permanents(table, bot)


def test_by_rule_of_thumb_it_does_not_evoke_a_creature_for_nothing(table):
    bot, _ = table(bot="Plains; hand: Brief Warden", them="")
    assert any(action.keyword == "evoke" for action in table.prompt.actions)
    assert SmartBot(bot.seat, Random(0), levels.FAST).by_rule_of_thumb(table.engine) == ()


def test_in_a_pod_it_attacks_the_player_who_cannot_block(table):
    bot, _, open_ = table(bot="Hill Giant", walled="Serra Angel", open="")
    play_turn(table, bot)
    assert life(table, open_) == 17


def test_six_bots_fight_each_other():
    recording = begin([load_deck(deck) for deck in starter_decks()], seed=1)
    play_out(recording, [Policy.FAST.bot(seat, Random(seat)) for seat in range(6)])
    assert sum(player.lost for player in recording.engine.state.players) >= 3


def test_even_the_easy_level_beats_the_random_policy():
    wins = 0
    for seed, deck in enumerate([load_deck(deck) for deck in starter_decks()] * 2):
        recording = begin((deck, deck), seed, first=seed % 2)
        play_out(recording, [Policy.EASY.bot(0, Random(seed)), Policy.RANDOM.bot(1, Random(seed))])
        wins += recording.engine.state.winners == (0,)
    assert wins >= 9


@pytest.mark.parametrize("blockers", ["Llanowar Elves", "Mogg Flunkies; Llanowar Elves"])
def test_it_blocks_legally_when_it_must_block_and_cannot_block_alone(table, blockers):
    you, them = table(you="Gaea's Protector", them=blockers)
    you.attack("Gaea's Protector")
    them.possible_blockers()
    assert table.prompt.fault(()) is not None
    bots = [Policy.RANDOM.bot(them.seat, Random(seed)) for seed in range(30)]
    answers = {
        SmartBot(them.seat, Random(0), levels.NORMAL).answer(table.engine),
        *(it.decide(table.prompt) for it in bots),
    }
    assert [table.prompt.fault(picks) for picks in answers] == [None] * len(answers)
