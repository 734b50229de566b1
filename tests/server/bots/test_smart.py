from random import Random

import pytest

from bench.bots import smart_wins
from domain.cards.starter import starter_decks
from domain.events.terms import Purpose, Step
from projections.viewer import Viewer
from server.bots.policy import Policy
from server.bots.smart import SmartBot
from server.protocol.prompts import Choose, wire_prompt
from server.tools.simulation import begin, load_deck, play_out


def let_bot_play(table, player, until):
    """The bot answers for this player, and the others take each question's default."""
    bot = SmartBot(player.seat, Random(0))
    while table.prompt and not until():
        if table.prompt.seat == player.seat:
            viewer = Viewer.after(player.seat, table.moves)
            table.answer(bot.decide(wire_prompt(table.prompt, table.state, viewer), viewer.view))
        else:
            table.decide()


def play_turn(table, player):
    let_bot_play(table, player, until=lambda: table.state.turn > 1)


def permanents(table, player):
    objects = (table.state.objects[id] for id in table.state.battlefield)
    return sorted(obj.now.name for obj in objects if obj.controller == player.seat and not obj.is_land)


def life(table, player):
    return table.state.players[player.seat].life


@pytest.mark.parametrize(("lands", "picks"), [(0, (1,)), (1, (1,)), (3, (0,)), (6, (1,))])
def test_it_keeps_a_hand_that_has_both_lands_and_spells(table, lands, picks):
    table(bot=f"hand: {lands} Forest; {7 - lands} Llanowar Elves", them="")
    prompt = Choose(options=("Keep", "Mulligan"), least=1, most=1, number=1, purpose=Purpose.MULLIGAN)
    assert SmartBot(0, Random(0)).decide(prompt, Viewer.after(0, table.moves).view) == picks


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


def test_six_smart_bots_fight_each_other():
    recording = begin([load_deck(deck) for deck in starter_decks()], seed=1)
    play_out(recording, [SmartBot(seat, Random(seat)) for seat in range(6)])
    assert sum(player.lost for player in recording.engine.state.players) >= 3


def test_it_beats_the_random_policy():
    results = smart_wins(games=24, seed=0)
    assert sum(count for (_, won), count in results.items() if won) >= 20


@pytest.mark.parametrize("policy", Policy)
@pytest.mark.parametrize("blockers", ["Llanowar Elves", "Mogg Flunkies; Llanowar Elves"])
def test_every_bot_blocks_legally_when_it_must_block_and_cannot_block_alone(table, policy, blockers):
    you, them = table(you="Gaea's Protector", them=blockers)
    you.attack("Gaea's Protector")
    them.possible_blockers()
    viewer = Viewer.after(them.seat, table.moves)
    prompt = wire_prompt(table.prompt, table.state, viewer)
    assert table.prompt.fault(()) is not None
    answers = {policy.bot(them.seat, Random(seed)).decide(prompt, viewer.view) for seed in range(30)}
    assert [table.prompt.fault(picks) for picks in answers] == [None] * len(answers)
