"""Two games that differ only in what a viewer may not know send that viewer the same frames."""

from random import Random

import pytest

from domain.cards.starter import starter_decks
from domain.engine.randomness import by_name
from domain.events.stack import SpellCast
from domain.events.terms import Purpose, Zone
from projections.view import Onlooker
from tests.domain.comprehensive.giants import IN_TEAMS
from tests.story import pinned
from tests.telling_cards import tells_of_unseen_cards
from tests.twins import Dealt, Leak, Watched, check_secrecy

VIEWPOINTS = (0, 1, Onlooker.SPECTATOR)
LANDS = ["Plains", "Island", "Swamp", "Mountain", "Forest"] * 2
OTHERS = ["Forest", "Island", "Grizzly Bears", "Serra Angel", "Lightning Bolt", "Divination", "Ornithopter"]
KINDS = {
    "search": "Plain Tutor; Free Tutor; Cultivate; Wide Search; Beseech the Mirror; Bribery",
    "reveal": "Duress; Fact or Fiction; Last Pick; Silvergill Adept; Glowering Rogon; Martyr of Spores",
    "look": "Preordain; Private Omen; Wand of Denial; Wolf-Skull Shaman; Planar Genesis; Deep-Cavern Bat",
    "hide": "Gonti, Lord of Luxury; Behold the Multiverse; Expressive Iteration; Courser of Kruphix",
    "go face down": "Coiled Adder; Bubble Smuggler; Soul Summons; Manifest Dread; Cyber Conversion; Zombie Cutthroat",
    "vote and name": "Closed Ballot; Plea for Power; Cabal Therapy; Pithing Needle",
    "discard": "Mind Lottery; Either Toll; Fiery Temper; Raffine's Informant",
    "pick blind": "Blind Pluck; Duress",
    "play from a hand": "Electrodominance; Brain in a Jar; Forge Call; Walking Atlas; Chrome Mox; Glacial Ray",
    "pick at random": "Lucky Dip",
    "announce X": "Pitched Shoal; Serra Angel; Ornithopter",
}


def position(rng, names, seats=2):
    """Each player has lands to cast these with, and other cards to find and to keep hidden."""
    zones = {Zone.BATTLEFIELD: LANDS, Zone.HAND: names + OTHERS[:3], Zone.LIBRARY: OTHERS * 3}
    return [
        Dealt(seat, zone, pinned(name))
        for seat in range(seats)
        for zone, cards in zones.items()
        for name in rng.sample(cards, len(cards))
    ]


def twin_games(kind):
    names = KINDS[kind].split("; ")
    for seed in range(9):
        rng = Random(seed)
        cards = position(rng, names)
        game = check_secrecy(rng, VIEWPOINTS[seed % 3], cards, [*map(pinned, names + OTHERS)], turns=4)
        assert len(game.seen - {""}) < len(cards), "nothing was left to hide"
        yield game


@pytest.mark.parametrize("kind", KINDS)
def test_cards_that_deal_in_secrets_keep_them(kind):
    states = [game.state for game in twin_games(kind)]
    cast = {state.object(spell.spell).card[5:] for state in states for spell in state.history.this_game(SpellCast)}
    assert cast >= set(KINDS[kind].split("; "))


def test_only_a_card_that_leaves_no_choice_is_excused_for_telling_of_unseen_cards():
    names = {name for kind in KINDS.values() for name in kind.split("; ")} | {"Costly Farewell"}
    assert {name for name in names if tells_of_unseen_cards(pinned(name))} == {"Costly Farewell", "Lucky Dip"}


@pytest.mark.parametrize("seed", range(12))
def test_whole_games_with_the_starter_decks_keep_their_secrets(seed):
    rng = Random(seed)
    decks = [starter_decks()[name].cards for name in rng.sample(sorted(starter_decks()), 3 if seed % 4 == 3 else 2)]
    cards = [
        Dealt(seat, Zone.LIBRARY, pinned(name))
        for seat, deck in enumerate(decks)
        for name in [*rng.sample(deck, 36), *["Leyline of Anticipation"] * 4]
    ]
    assert check_secrecy(rng, VIEWPOINTS[seed % 3], cards, [card for _, _, card in cards], turns=16).state.turn > 4


@pytest.mark.parametrize(("seed", "kind"), list(enumerate(KINDS)))
def test_a_player_learns_their_teammates_hand_and_none_of_their_other_secrets(seed, kind):
    rng, names, viewpoint = Random(seed), KINDS[kind].split("; "), (0, 1, 2, 3, Onlooker.SPECTATOR)[seed % 5]
    cards = position(rng, names, seats=4)
    game = check_secrecy(rng, viewpoint, cards, [*map(pinned, names + OTHERS)], turns=2, rules=IN_TEAMS)
    held = {each.owner for each in game.viewer.view.objects.values() if each.zone is Zone.HAND}
    assert held >= set(() if viewpoint is Onlooker.SPECTATOR else game.state.team(viewpoint))


def test_a_secret_vote_is_not_told_before_everybody_has_voted():
    def frames(vote):
        cards = [(0, Zone.BATTLEFIELD, "Island"), (0, Zone.HAND, "Closed Ballot"), (1, Zone.HAND, "Forest")]
        game = Watched(1, [Dealt(seat, zone, pinned(name)) for seat, zone, name in cards])
        while (prompt := game.engine.prompt).purpose is Purpose.PRIORITY:
            game.answer(tuple(place for place, action in enumerate(prompt.actions) if action.kind == "cast"))
        game.answer((vote,))
        assert (game.engine.prompt.seat, game.engine.prompt.text) == (1, "Vote.")
        return game.frames

    assert frames(0) == frames(1)


@pytest.mark.parametrize("asking", ["Upkeep Watcher", "Echo Watcher"])
def test_paying_an_upkeep_does_not_tell_that_a_deck_has_a_card_that_asks_about_it(asking):
    def frames(bottom):
        cards = [(0, Zone.HAND, "Goblin Patrol"), (0, Zone.HAND, "Illusionary Forces"), (0, Zone.LIBRARY, bottom)]
        cards += [(0, Zone.BATTLEFIELD, land) for land in ("Mountain", *["Island"] * 4)]
        cards += [(seat, Zone.LIBRARY, "Forest") for seat in (0, 0, 0, 1, 1, 1)]
        game = Watched(1, [Dealt(seat, zone, pinned(name)) for seat, zone, name in cards])
        while game.state.turn <= 3:
            prompt = game.engine.prompt
            actions = enumerate(prompt.actions if prompt.purpose is Purpose.PRIORITY else ())
            casts = tuple(place for place, action in actions if action.kind == "cast")
            game.answer((0,) if prompt.purpose is Purpose.YES_OR_NO else casts[:1] or prompt.default)
        return game.frames

    assert frames(asking) == frames("Forest")


def test_being_asked_to_act_does_not_tell_what_a_player_sees_on_top_of_another_library():
    def frames(top):
        cards = [(0, Zone.BATTLEFIELD, "Library Lodger"), (1, Zone.LIBRARY, top)]
        return Watched(1, [Dealt(seat, zone, pinned(name)) for seat, zone, name in cards]).frames

    assert frames("Ornithopter") == frames("Forest")


def test_cards_that_stay_revealed_do_not_tell_which_was_drawn_first():
    def frames(*hand):
        zones = {Zone.BATTLEFIELD: ["Forest", "Martyr of Spores"], Zone.HAND: hand}
        cards = [Dealt(0, zone, pinned(name)) for zone, names in zones.items() for name in names]
        game = Watched(1, [*cards, Dealt(1, Zone.HAND, pinned("Forest"))])
        while not game.state.revealed:
            prompt = game.engine.prompt
            actions = enumerate(prompt.actions if prompt.purpose is Purpose.PRIORITY else ())
            game.answer(tuple(place for place, action in actions if action.kind == "activate") or prompt.default)
        assert len(game.state.revealed) == 2
        while game.state.revealed:
            game.answer(())
        return game.frames

    assert frames("Giant Growth", "Grizzly Bears") == frames("Grizzly Bears", "Giant Growth")


def test_a_blind_pick_can_be_aimed_neither_by_names_nor_by_places_in_the_hand():
    def taken(key, *hand):
        cards = [Dealt(0, Zone.HAND, pinned("Blind Pluck")), *(Dealt(1, Zone.HAND, pinned(name)) for name in hand)]
        game = Watched(0, cards, key=bytes([key]))
        while (prompt := game.engine.prompt).purpose is not Purpose.OBJECTS:
            actions = enumerate(prompt.actions if prompt.purpose is Purpose.PRIORITY else ())
            game.answer(tuple(place for place, action in actions if action.kind == "cast") or prompt.default)
        return game.state.players[1].hand.index(prompt.options[0].entity), game.frames

    games = [taken(key, "Divination", "Forest", "Serra Angel") for key in range(12)]
    assert games == [taken(key, "Serra Angel", "Ornithopter", "Island") for key in range(12)]
    assert {place for place, _ in games} == {0, 1, 2}


@pytest.mark.parametrize(
    ("kind", "target", "leaking"),
    [
        ("play from a hand", "domain.engine.choices.skipping_would_tell", lambda *_: False),
        ("pick blind", "domain.engine.choices.in_order_for", lambda game, _, cards: by_name(game.state, cards)),
        ("search", "projections.sight.Sight.knows", lambda *_: True),
        ("go face down", "projections.sight.Sight.may_look", lambda *_: True),
        ("reveal", "projections.sight.Sight._new_id", lambda _, id: id),
    ],
)
def test_a_planted_leak_is_caught(monkeypatch, kind, target, leaking):
    monkeypatch.setattr(target, leaking)
    with pytest.raises(Leak):
        list(twin_games(kind))
