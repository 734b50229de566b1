"""A bot cannot cheat: games that differ only in what it may not know get the same lines and the same answers."""

from random import Random

import pytest
from msgspec.structs import replace

from domain.events.inputs import Answer, SetStops
from domain.events.terms import Format, Purpose, Step, Zone
from domain.events.values import EVERY_STOP
from domain.rules.zones.revealing_draws import Miracle
from projections.knowledge import Knowledge
from server.bots import levels
from server.bots.guessing import Guesser
from server.bots.search.plans import Plan
from server.bots.search.worlds import Worlds
from server.bots.secrets import lines_would_tell
from server.bots.smart import SmartBot
from tests.domain.mechanics.test_merging import mutate
from tests.projections.test_secrecy import KINDS, OTHERS, position
from tests.story import pinned
from tests.twins import Leak, check_secrecy


def thought(engine):
    """How a line goes is far more telling than the answer alone."""
    seat = engine.prompt.seat
    line = Worlds(engine, seat, Random(0))[0].play(Plan(), turns=3, most_steps=2000)
    return line.leads, SmartBot(seat, Random(0), levels.FAST.scaled(0.3)).answer(engine)


def play_twins(kind, seed):
    rng, names = Random(seed), KINDS[kind].split("; ")
    return check_secrecy(rng, seed % 2, position(rng, names), [*map(pinned, names + OTHERS)], turns=2, thought=thought)


@pytest.mark.parametrize("kind", KINDS)
def test_an_opponents_hidden_cards_change_nothing(kind):
    game = play_twins(kind, seed=len(kind))
    assert sum(frame.startswith("([") and not frame.startswith("([]") for frame in game.frames) > 3


def test_a_bot_that_peeked_would_be_caught(monkeypatch):
    monkeypatch.setattr(Knowledge, "knows", lambda *_: True)
    with pytest.raises(Leak):
        play_twins("reveal", seed=0)


def test_the_order_of_its_own_library_changes_nothing(table):
    def thinking(library):
        table(bot=f"3 Island; hand: Divination; library: {library}", them="")
        return thought(table.engine)

    assert thinking("Serra Angel; Island; Lightning Bolt") == thinking("Lightning Bolt; Island; Serra Angel")


def everything(table, bot):
    """All that a line could read of a guessed game's cards."""
    game = Worlds(table.engine, bot.seat, Random(0))[0].engine.game
    state = game.state
    objects = {id: state.object(id).card for id in (*state.objects, *state.former)}
    return objects, sorted(state.cards), game.playing_with(Miracle), [player.library for player in state.players]


def test_copies_of_a_card_do_not_keep_their_real_order(table):
    bot, _ = table(bot="library: 3 Island", them="")
    before = everything(table, bot)
    table.state.players[bot.seat].library.reverse()
    assert everything(table, bot) == before


def test_nothing_is_left_of_a_card_that_was_drawn_unseen(table):
    def left(card):
        _, bot = table(them=f"library: {card}", bot="")
        table.advance_to(Step.PRECOMBAT_MAIN, turn=4)
        return everything(table, bot)

    assert left("Sudden Wrath") == left("Overkill Scholar")


def test_a_face_down_creature_stays_unknown_while_it_is_phased_out(table):
    def left(card):
        them, bot = table(them=f"2 Plains; hand: Soul Summons; library: {card}", bot="Island; hand: Slip Out the Back")
        them.cast("Soul Summons")
        table.resolve()
        bot.cast("Slip Out the Back")
        table.resolve()
        assert table.state.phased_out
        return everything(table, bot)

    assert left("Serra Angel") == left("Hill Giant")


@pytest.mark.parametrize("place", ["Over", "Under"])
def test_a_face_down_part_of_a_merged_creature_stays_unknown(table, place):
    def parts(card):
        them, bot = table(them=f"3 Forest; hand: {card}; Free Mutant", bot="")
        them.cast(card, way="morph")
        table.resolve()
        mutate(table, them, them[""], place)
        state = Worlds(table.engine, bot.seat, Random(0))[0].engine.state
        return [part for obj in state.objects.values() for part in obj.components]

    assert parts("Shy Lizard") == parts("Zombie Cutthroat") != []


def test_a_line_that_restarts_the_game_does_not_deal_the_opponents_real_deck(table):
    def dealt(card):
        bot, _ = table(bot="Clock Breaker", them=f"library: {card}")
        bot.activate("Clock Breaker", "Restart")
        engine = Worlds(table.engine, bot.seat, Random(0))[0].engine
        while engine.prompt.purpose is not Purpose.MULLIGAN:
            engine.apply(Answer(engine.prompt.seat, engine.state.waiting.number, engine.prompt.default))
        return sorted(obj.card for obj in engine.state.objects.values())

    assert dealt("Serra Angel") == dealt("Hill Giant")


def test_controlling_a_player_does_not_give_it_their_memories(table):
    bot, them = table(bot="hand: Mind Leash; library: Island; Serra Angel", them="hand: Top Glance")
    table.advance_to(Step.PRECOMBAT_MAIN, turn=2)
    them.cast("Top Glance", at=bot)
    table.resolve()
    table.advance_to(Step.PRECOMBAT_MAIN, turn=3)
    bot.cast("Mind Leash", at=them)
    table.advance_to(Step.PRECOMBAT_MAIN, turn=4)
    assert table.state.controlled
    assert not Knowledge(table.state, bot.seat).knows_place_of(table.state.players[bot.seat].library[-1])


def test_it_cannot_find_a_card_that_it_remembers_in_a_hand_that_it_cannot_see(table):
    def answer(other):
        bot, _ = table(bot="Island; hand: Unsummon; Blind Pluck", them=f"5 Plains; Serra Angel; hand: {other}")
        bot.cast("Unsummon")
        table.resolve()
        bot.cast("Blind Pluck")
        table.run(lambda: table.prompt.purpose is Purpose.OBJECTS)
        assert [option.label for option in table.prompt.options] == ["", ""]
        return [SmartBot(bot.seat, Random(seed), levels.NORMAL).answer(table.engine) for seed in range(3)]

    assert answer("Forest") == answer("Swamp")


def test_a_guess_at_its_own_hand_changes_what_it_is_offered(table):
    bot, _ = table(bot="Mountain; hand: Serra Angel", them="")
    guess = Guesser(table.state, bot.seat).guess(Random(0), [EVERY_STOP] * 2)
    (card,) = table.state.players[bot.seat].hand
    engine = table.engine.guessing(replace(guess, cards={**guess.cards, card: pinned("Lightning Bolt")}))
    assert card in [action.object for action in engine.prompt.actions]


def test_a_secret_answer_stays_secret_whatever_else_is_recorded_meanwhile(table):
    them, bot = table(them="Island; hand: Closed Ballot", bot="")
    them.cast("Closed Ballot")
    table.run(lambda: table.prompt.purpose is not Purpose.PRIORITY)
    table.apply(SetStops(bot.seat, replace(EVERY_STOP, confirm_choices=not EVERY_STOP.confirm_choices)))
    table.answer((0,))
    assert table.prompt.seat == bot.seat
    assert lines_would_tell(table.state, table.prompt)


def test_an_opponents_secret_vote_changes_nothing(table):
    def answer(vote):
        them, bot = table(them="Island; hand: Closed Ballot", bot="")
        them.will(vote).cast("Closed Ballot")
        table.run(lambda: table.prompt.seat == bot.seat and table.prompt.purpose is not Purpose.PRIORITY)
        return [SmartBot(bot.seat, Random(seed), levels.NORMAL).answer(table.engine) for seed in range(3)]

    assert answer("time") == answer("money")


def guessed(table, player, zone, owner):
    """In each of several guesses."""
    worlds = Worlds(table.engine, player.seat, Random(0))
    states = (worlds[number].engine.state for number in range(12))
    return [[state.name(id) for id in reversed(state.zone(zone, owner.seat))] for state in states]


def test_it_remembers_the_cards_that_it_has_looked_at(table):
    bot, them = table(bot="hand: Top Glance", them="library: Serra Angel; Hill Giant; Giant Spider")
    bot.cast("Top Glance", at=them)
    table.resolve()
    libraries = guessed(table, bot, Zone.LIBRARY, them)
    assert {tuple(library[:2]) for library in libraries} == {("Serra Angel", "Hill Giant")}
    assert not any("Giant Spider" in library for library in libraries)


def test_it_remembers_a_card_that_went_back_to_a_hand(table):
    bot, them = table(bot="Island; hand: Unsummon", them="Serra Angel; hand: Hill Giant")
    bot.cast("Unsummon")
    table.resolve()
    hands = guessed(table, bot, Zone.HAND, them)
    assert all("Serra Angel" in hand and "Hill Giant" not in hand for hand in hands)


def test_it_knows_what_its_own_library_holds_but_not_the_order(table):
    bot, _ = table(bot="library: Serra Angel; Hill Giant", them="")
    libraries = guessed(table, bot, Zone.LIBRARY, bot)
    assert all(sorted(library) == ["Hill Giant", *["Plains"] * 10, "Serra Angel"] for library in libraries)
    assert len({library.index("Serra Angel") for library in libraries}) > 3


def test_only_one_copy_of_a_card_is_taken_for_the_commander(table):
    bot, _ = table(bot="command: Serra Angel; library: 2 Serra Angel", them="", format=Format.COMMANDER)
    state = Worlds(table.engine, bot.seat, Random(0))[0].engine.state
    assert [obj.zone for obj in state.objects.values() if obj.commander] == [Zone.COMMAND]


def test_a_commander_in_its_own_library_is_still_one_in_a_guess(table):
    bot, _ = table(bot="library: 3 Serra Angel", them="")
    table.state.objects[table.state.players[bot.seat].library[-1]].commander = True
    state = Worlds(table.engine, bot.seat, Random(0))[0].engine.state
    assert [obj.card for obj in state.objects.values() if obj.commander] == ["Serra Angel"]


def test_an_effect_on_hidden_cards_applies_to_those_that_are_guessed(table):
    bot, them = table(bot="2 Plains; hand: Dyer", them="")
    bot.will("blue").cast("Dyer")
    table.resolve()
    state = Worlds(table.engine, bot.seat, Random(0))[0].engine.state
    assert {state.objects[id].now.colors for id in state.players[them.seat].library} == {"U"}


def test_thinking_leaves_the_real_game_as_it_was(table):
    bot, _ = table(bot="3 Island; hand: Divination; Preordain", them="hand: Hill Giant")
    before = table.state.position()
    SmartBot(bot.seat, Random(0), levels.NORMAL).answer(table.engine)
    assert table.state.position() == before
