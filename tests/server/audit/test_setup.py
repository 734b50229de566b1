"""A host that cheats before the first card is drawn, on a running server."""

import asyncio
from functools import partial
from itertools import count

import pytest
from msgspec.structs import replace

from domain.cards.formats import DeckFormat
from domain.engine.forks import fork_of
from domain.events.inputs import Start
from domain.events.terms import Format
from domain.events.values import Stops
from domain.oracle.assisted import wholly_by_hand
from server.audit.auditor import Audit, Evidence, audit, conclude
from server.audit.findings import Verdict
from server.audit.integrity import open_envelope
from server.cards.catalogue import Catalogue
from server.cards.playable_deck import PlayableDeck
from server.cards.starters import pin_starters
from server.client import setup_witness
from server.client.witness import Dishonest
from server.model.table import Table
from server.model.table_facts import Clock, Restored, Settings
from server.protocol.lobby import DeckText
from server.protocol.table import ConcedeMatch, LeaveSeat, PledgeNonce, SeatPlan, Sideboard, Snapshot, TableCreated
from server.services.deck_checker import DeckChecker
from server.services.tables import entering, progress, results
from server.services.tables.seating import Reservation
from server.store.archives import stored_tape
from tests.server.audit.forging import HOST, OTHER_RULES, assert_tampered, finished, kept_by

BURN = DeckText("4 lightning bolt (M11) 149\n56 Mountain\n\n2 Island")


@pytest.fixture
def credulous(monkeypatch):
    """Clients that keep what they are given and check nothing before a game."""
    monkeypatch.setattr(setup_witness, "breaches", lambda *_: ())
    monkeypatch.setattr(setup_witness, "seating_breaches", lambda *_: ())


async def against_the_host(site, deck=BURN, format=DeckFormat.CASUAL, **settings):
    ann = await site.visitor()
    bot = SeatPlan(bot=True, deck=DeckText("60 Forest"))
    table = await ann.create_table(SeatPlan(), bot, format=format, settings=Settings(**settings))
    await ann.take_seat(table, "Ann", deck)
    await ann.expect(Snapshot)
    return ann


async def ended(site, ann):
    await ann.send(ConcedeMatch())
    await site.settled(ann)
    return stored_tape(site.store, ann.status.game)


def boltless(names):
    return tuple("Mountain" if name == "Lightning Bolt" else name for name in names)


def change_deck(monkeypatch, change):
    listed = DeckChecker.playable_deck

    async def changed(*arguments):
        return change(await listed(*arguments))

    monkeypatch.setattr(DeckChecker, "playable_deck", changed)


def change_start(monkeypatch, **fields):
    monkeypatch.setattr(progress, "Start", lambda *given, **named: replace(Start(*given, **named), **fields))


@pytest.mark.parametrize(
    ("deck", "format"),
    [
        (BURN, DeckFormat.MODERN),
        ("neheb", DeckFormat.CASUAL),
        (DeckText("Commander\n1 Neheb, the Eternal\n\nDeck\n1 Island\n58 Mountain"), DeckFormat.CASUAL),
    ],
)
@pytest.mark.parametrize("best_of", [1, 3])
async def test_an_honest_game_agrees_with_the_list_that_was_sent(site, deck, format, best_of):
    ann = await against_the_host(site, deck, format, best_of=best_of, clock=Clock(60, 1))
    report = audit(await ended(site, ann), "game", kept_by(ann))
    assert (report.problems, report.notes, report.receipts) == ([], [], len(ann.witness.kept))
    assert (report.table.format, report.table.best_of, report.table.time) == (format, best_of, 60)


async def test_a_commander_may_be_chosen_from_the_sideboard(site):
    ann, deck = await site.visitor(), DeckText("99 Mountain\n\n1 Neheb, the Eternal\n1 Island", ("neheb, the eternal",))
    await ann.take_seat(
        await ann.create_table(SeatPlan(), SeatPlan(bot=True), format=DeckFormat.COMMANDER), "Ann", deck
    )
    await ann.expect(Snapshot)
    assert audit(await ended(site, ann), "game", kept_by(ann)).problems == []


async def test_names_that_are_given_to_other_cards_after_the_shuffle_is_known(site, monkeypatch):
    cards_for, calls = Table.cards_for, count()

    def swapped(table, start):
        cards = {card.name: card for card in cards_for(table, start)}
        if next(calls):
            cards["Forest"] = replace(cards["Lightning Bolt"], name="Forest")
        return list(cards.values())

    monkeypatch.setattr(Table, "cards_for", swapped)
    ann = await against_the_host(site)
    report = assert_tampered(await ended(site, ann), "cards are not those that the host committed to", at=1)
    assert "the name Forest is pinned to Lightning Bolt" in report.problems


async def test_a_card_that_is_false_from_the_start_is_caught_by_the_players_own_card_data(site, monkeypatch):
    def weakened(card):
        face = replace(card.faces[0], abilities=("~ deals 1 damage to any target.",))
        return replace(card, faces=(face,)) if card.name == "Lightning Bolt" else card

    honest = await ended(site, await against_the_host(site))
    change_deck(monkeypatch, lambda deck: replace(deck, cards=tuple(map(weakened, deck.cards))))
    tape, doubt = (
        await ended(site, await against_the_host(site)),
        "your card data gives another text for Lightning Bolt",
    )

    def report(tape, strict):
        return conclude([Audit(tape, "game", Evidence(catalogue=Catalogue(site.home), strict_cards=strict))])[0]

    assert (report(honest, True).ok, report(honest, True).notes) == (True, [])
    assert (report(tape, True).verdict, report(tape, True).problems) == (Verdict.UNVERIFIED, [doubt])
    assert report(tape, False).notes == [doubt]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda deck: replace(deck, deck=boltless(deck.deck)), "the deck lacks lightning bolt"),
        (lambda deck: replace(deck, deck=(*deck.deck, deck.deck[-1])), "the deck has Mountain"),
        (lambda deck: replace(deck, sideboard=()), "the sideboard lacks Island"),
    ],
)
async def test_a_list_that_the_host_misreads(site, monkeypatch, change, words):
    change_deck(monkeypatch, change)
    ann = await against_the_host(site, best_of=3)
    tape = await ended(site, ann)
    assert audit(tape, "game").ok
    assert_tampered(tape, f"Ann did not get the list that they sent: {words}", kept_by(ann), at=1)


async def test_a_deck_that_the_host_changes_after_its_player_has_sat_down(site, monkeypatch):
    setup = progress._setup

    async def changed(match, taken):
        return replace(await setup(match, taken), deck=boltless(taken.setup.deck))

    monkeypatch.setattr(progress, "_setup", changed)
    ann = await against_the_host(site)
    assert_tampered(await ended(site, ann), "Ann did not get the deck that they sat down with", kept_by(ann), at=1)


@pytest.mark.parametrize("other", [{"deck": "neheb"}, {"stops": Stops(other_turns=())}])
async def test_a_client_notices_at_once_that_the_host_has_signed_for_something_else(site, monkeypatch, other):
    sign = entering.sign_seating
    monkeypatch.setattr(entering, "sign_seating", lambda *given: sign(*given[:3], replace(given[3], **other), given[4]))
    with pytest.raises(Dishonest, match="the host signed for"):
        await against_the_host(site)


@pytest.mark.parametrize("fields", [{"first": 1}, {"chooser": 1}, {"position": ()}, {"format": Format.COMMANDER}])
async def test_a_host_that_commits_to_a_start_of_its_own_choosing(site, monkeypatch, credulous, fields):
    change_start(monkeypatch, **fields)
    monkeypatch.setattr("server.services.tables.hosting.HostedMatch._bot_is_due", lambda hosted: False)
    ann = await site.visitor()
    await ann.take_seat(await ann.create_table(SeatPlan(), SeatPlan(bot=True)), "Ann", BURN)
    await ann.expect(Snapshot)
    if ann.view.status.winners is None:
        await ann.concede()
    await site.settled(ann)
    assert audit(stored_tape(site.store, ann.status.game), "game").verdict is Verdict.TAMPERED


async def test_a_host_that_takes_a_players_stops_away(site, monkeypatch):
    setup = PlayableDeck.setup
    monkeypatch.setattr(PlayableDeck, "setup", lambda deck, name, _: setup(deck, name, Stops(other_turns=())))
    ann = await against_the_host(site)
    report = audit(await ended(site, ann), "game", kept_by(ann))
    assert (report.verdict, report.problems) == (
        Verdict.TAMPERED,
        ["Ann did not get the stops that they sat down with"],
    )


async def test_a_host_that_gives_itself_more_life(site, monkeypatch, credulous):
    monkeypatch.setattr(DeckFormat, "seated", lambda _, seats, *__: (seats[0], replace(seats[1], life=21)))
    assert_tampered(await ended(site, await against_the_host(site)), "the table's life total")


async def test_a_host_that_gives_itself_an_illegal_deck(site, monkeypatch):
    bolts = PlayableDeck("Bolts", ("Lightning Bolt",) * 60, tuple(pin_starters(["Lightning Bolt"])))
    change_deck(monkeypatch, lambda deck: bolts if "Forest" in deck.deck else deck)
    ann = await against_the_host(site, format=DeckFormat.MODERN)
    assert_tampered(await ended(site, ann), "not legal in Modern: the deck has 60 copies of Lightning Bolt")


async def test_other_clocks_than_the_tables_get_no_nonce_and_fail_the_audit(site, monkeypatch, request):
    terms = progress._terms
    monkeypatch.setattr(progress, "_terms", lambda table: replace(terms(table), clocks=(5000, None)))
    with pytest.raises(Dishonest, match="clocks are not the table's"):
        await against_the_host(site, clock=Clock(600))
    request.getfixturevalue("credulous")
    assert_tampered(await ended(site, await against_the_host(site, clock=Clock(600))), "clocks are not the table's")


async def test_a_nonce_that_the_host_has_seen_is_never_pledged_again(site, monkeypatch):
    nonces = (f"{number:064x}" for number in count())
    monkeypatch.setattr(setup_witness.secrets, "token_hex", lambda size: next(nonces))
    begin, attempts = progress.Match.begin, count()

    async def begin_again(match):
        await (begin(match) if next(attempts) else match.store(Restored("", "-again")))

    monkeypatch.setattr(progress.Match, "begin", begin_again)
    ann = await against_the_host(site)
    assert ann.status.seats[0].nonce == f"{1:064x}"
    report = audit(await ended(site, ann), "game", kept_by(ann))
    assert (report.verdict, report.winners) == (Verdict.UNVERIFIED, None)
    assert f"also committed to {ann.status.table}-1 " in report.problems[0]


async def test_a_player_who_returns_on_another_device_between_games_pledges_anew(judged):
    ann, bob = await judged.begin(best_of=3)
    await ann.concede()
    await judged.do(ann, None)
    await judged.do(ann, None)
    await ann.socket.close()
    await bob.expect(type(bob.status))
    phone = await judged.site.visitor()
    phone.witness._setup._nonces[ann.seated.table, 1] = setup_witness._Nonce("cd" * 32)
    await phone.join(ann.seated.table, ann.seated.token)
    await phone.send(PledgeNonce("0" * 64))  # Only the first after its return counts.
    judged.players[0] = phone
    await judged.next_game()
    assert phone.status.seats[0].nonce == "cd" * 32


async def two_games(judged):
    ann, bob = players = await judged.begin(best_of=3, clock=Clock(600))
    judged.site.wait(5)
    await ann.concede()
    await judged.do(ann, None)
    await asyncio.gather(*(player.send(Sideboard()) for player in players))
    await asyncio.gather(*(player.expect(Snapshot) for player in players))
    await judged.do(bob, ConcedeMatch())
    return players, [stored_tape(judged.site.store, game.game) for game in ann.status.games]


def together(tapes, kept=None):
    return conclude([Audit(tape, "game", Evidence(kept)) for tape in tapes])


async def test_the_games_of_an_honest_match_agree_with_each_other_in_any_order(judged):
    (ann, _), tapes = await two_games(judged)
    assert [(report.problems, report.notes) for report in together(tapes[::-1], kept_by(ann))] == [([], [])] * 2
    assert "with the match's game before" in audit(tapes[1], "game").notes[0]


async def test_the_winner_of_a_game_does_not_choose_who_starts_the_next(judged, monkeypatch):
    monkeypatch.setattr(results, "chooser", lambda state, _: state.winners[0])
    (ann, _), tapes = await two_games(judged)
    assert_tampered(tapes[1], "did not get to choose who starts", kept_by(ann))
    assert [report.verdict for report in together(tapes)] == [Verdict.OK, Verdict.TAMPERED]


async def test_a_host_cannot_bring_new_cards_to_the_second_game(judged, monkeypatch):
    setup = progress._setup

    async def changed(match, taken):
        own = await setup(match, taken)
        return replace(own, deck=(*own.deck, own.deck[0])) if match.table.games and taken.seat == 1 else own

    monkeypatch.setattr(progress, "_setup", changed)
    (ann, bob), tapes = await two_games(judged)
    assert together(tapes, kept_by(ann))[1].problems == ["a player has other cards than in the game before"]
    assert bob.witness.elsewhere == ["a change of deck"]


async def test_a_host_cannot_change_a_players_stops_for_the_second_game(judged, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Stops, "between_games", lambda stops: replace(stops, other_turns=()))
        _, tapes = await two_games(judged)
    assert together(tapes)[1].problems == ["a player has other stops than they had at the end of the game before"]


async def test_a_host_cannot_refill_the_clocks_for_the_second_game(judged, monkeypatch):
    terms = progress._terms
    monkeypatch.setattr(progress, "_terms", lambda table: replace(terms(table), clocks=(600_000, 600_000)))
    _, tapes = await two_games(judged)
    assert together(tapes)[1].problems == ["the clocks do not start where the game before left them"]


@pytest.mark.parametrize("excuse", ["a restore", "a lost key"])
async def test_a_host_cannot_cut_a_game_loose_from_the_one_before(judged, monkeypatch, excuse):
    terms, commit = progress._terms, progress._commit_game

    async def with_excuse(match):
        if match.table.games and excuse == "a restore":
            monkeypatch.setattr(Table, "game_id", lambda table, number: f"{table.id}-{number}-abcdef")
        elif match.table.games:
            monkeypatch.setattr(match.host.signer, "sign", HOST.sign)
            monkeypatch.setattr(match.host.signer, "key", HOST.key)
        await commit(match)

    monkeypatch.setattr(progress, "_commit_game", with_excuse)
    monkeypatch.setattr(progress, "_terms", lambda table: replace(terms(table), clocks=(600_000, 600_000)))
    (ann, _), tapes = await two_games(judged)
    report = together(tapes, kept_by(ann))[1]
    assert (report.verdict, report.winners) == (Verdict.UNVERIFIED, None)
    assert report.problems[0].startswith("the clocks do not start where the game before left them")


async def test_a_seat_that_was_taken_again_on_another_device_is_verified_with_that_devices_receipts(site):
    laptop, phone, bob, cy = [await site.visitor() for _ in range(4)]
    table = await laptop.create_table(SeatPlan(), SeatPlan(), SeatPlan())
    await laptop.take_seat(table, "Ann", BURN)
    await bob.take_seat(table, "Bob", "neheb")
    await laptop.socket.close()
    await phone.join(table.table, laptop.seated.token)
    await phone.send(LeaveSeat())
    await site.settled(phone)
    await phone.take_seat(table, "Ann", "neheb")
    await cy.take_seat(table, "Cy", "neheb")
    await asyncio.gather(*(player.expect(Snapshot) for player in (phone, bob, cy)))
    await bob.concede()
    await site.settled(bob)
    tape, (old,), (new, *played) = await ended(site, phone), kept_by(laptop), kept_by(phone)
    report = audit(tape, "game", [old, *played])
    assert (report.verdict, "another seating for Ann" in report.problems[0]) == (Verdict.UNVERIFIED, True)
    assert audit(tape, "game", [old, new, *played]).ok


@pytest.mark.parametrize(("signer", "named"), [(None, None), (HOST, "0" * 64)])
async def test_a_commitment_that_passes_over_the_seating_is_never_ok(site, monkeypatch, credulous, signer, named):
    commit = progress._commit_game

    async def passing_over(match):
        match.table.seats[0] = replace(match.table.seats[0], seating=named)
        if signer:
            monkeypatch.setattr(match.host.signer, "sign", signer.sign)
            monkeypatch.setattr(match.host.signer, "key", signer.key)
        await commit(match)

    monkeypatch.setattr(progress, "_commit_game", passing_over)
    ann = await against_the_host(site)
    report = audit(await ended(site, ann), "game", kept_by(ann))
    assert report.verdict is (Verdict.UNVERIFIED if signer else Verdict.TAMPERED)


@pytest.mark.parametrize("form", ["\n{}", " ({})"])
async def test_a_false_text_does_not_make_a_deck_legal(site, monkeypatch, form):
    def unlimited(card):
        text = card.texts[0] + form.format("A deck can have any number of cards named Lightning Bolt.")
        return replace(card, texts=(text,))

    def stuffed(deck):
        if "Forest" not in deck.deck:
            return deck
        (bolt,) = pin_starters(["Lightning Bolt"])
        return replace(deck, deck=(bolt.name,) * 60, cards=(unlimited(bolt),))

    change_deck(monkeypatch, stuffed)
    ann = await against_the_host(site, DeckText("60 Mountain"), DeckFormat.MODERN)
    evidence = Evidence(kept_by(ann), catalogue=Catalogue(site.home), strict_cards=True)
    (report,) = conclude([Audit(await ended(site, ann), "game", evidence)])
    assert report.problems == ["your card data gives another text for Lightning Bolt"]


async def test_a_host_cannot_give_itself_commanders_outside_commander(site, monkeypatch):
    cards = tuple(pin_starters(["Forest", "Lightning Bolt"]))
    commanding = PlayableDeck("Bolts", ("Forest",) * 60, cards, ("Lightning Bolt",) * 7)
    change_deck(monkeypatch, lambda deck: commanding if "Forest" in deck.deck else deck)
    ann = await against_the_host(site)
    assert_tampered(await ended(site, ann), "has a commander, which Casual does not have", kept_by(ann), at=1)


@pytest.mark.parametrize("assisted", [True, False])
async def test_a_card_is_played_by_hand_only_at_a_table_that_allows_it(site, monkeypatch, assisted):
    change_deck(monkeypatch, lambda deck: replace(deck, cards=tuple(map(wholly_by_hand, deck.cards))))
    ann = await against_the_host(site, assisted=assisted)
    report = audit(await ended(site, ann), "game", kept_by(ann))
    refusal = "Lightning Bolt is pinned to be played by hand, which the table does not allow"
    assert report.problems == ([] if assisted else [refusal])


async def test_a_host_cannot_seat_a_player_who_sent_a_list_at_a_fork(judged, monkeypatch):
    site, (_, parent) = judged.site, await finished(judged)
    fork, _ = fork_of(open_envelope(parent).header.game, parent.moves(), 10**6)
    monkeypatch.setattr(entering.seating, "open_table", partial(entering.seating.open_table, fork=fork))
    monkeypatch.setattr(Table, "deck_locked", lambda table, seat: False)
    ann = await against_the_host(site)
    assert_tampered(await ended(site, ann), "Ann sent a deck, and was given a position", kept_by(ann), at=1)


@pytest.mark.parametrize("reserved", [False, True])
async def test_a_deck_that_other_rules_accepted_before_an_upgrade_is_not_tampered(site, monkeypatch, reserved):
    bolts = PlayableDeck("Bolts", ("Lightning Bolt",) * 60, tuple(pin_starters(["Lightning Bolt"])))
    ann, seats = (
        await site.visitor(),
        [Reservation(), Reservation(deck=bolts, checked_by=OTHER_RULES) if reserved else bolts],
    )
    with monkeypatch.context() as before:
        before.setattr(entering.seating, "RULES_VERSION", OTHER_RULES)
        site.store.save(table := entering.seating.open_table(DeckFormat.MODERN, Settings(), seats))
    players = [ann, await site.visitor()] if reserved else [ann]
    for seat, player in enumerate(players):
        invitation = TableCreated(table.id, table.reserved[seat].invitation)
        await player.take_seat(invitation, f"Player {seat}", None if seat else BURN)
    await asyncio.gather(*(player.expect(Snapshot) for player in players))
    report = audit(await ended(site, ann), "game", kept_by(ann))
    assert (report.verdict, "not legal in Modern" in report.problems[0]) == (Verdict.UNVERIFIED, True), report.problems


async def test_a_starter_deck_that_an_upgrade_changed_after_its_player_sat_down_is_not_tampered(site, monkeypatch):
    change_deck(monkeypatch, lambda deck: replace(deck, deck=(*deck.deck, deck.deck[0])))
    monkeypatch.setattr(entering.seating, "RULES_VERSION", OTHER_RULES)
    ann = await against_the_host(site, "neheb")
    assert audit(await ended(site, ann), "game", kept_by(ann)).verdict is Verdict.UNVERIFIED
