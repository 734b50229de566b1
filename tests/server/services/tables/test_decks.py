"""Decks that clients bring."""

import asyncio
from multiprocessing import active_children

import pytest

from domain.cards.decklists import MOST_CHARACTERS
from domain.cards.formats import DeckFormat
from domain.cards.starter import commander_decks
from domain.events.terms import Zone
from server.audit.auditor import audit
from server.audit.findings import Verdict
from server.bots.bot import BOT_STOPS
from server.cards.catalogue import STARTER_POOL_ONLY
from server.cards.decks import ASSISTED_TABLE
from server.cards.store import FILE_NAME
from server.model.table_facts import Settings
from server.protocol.lobby import CheckDeck, DeckChecked, DeckText
from server.protocol.table import CreateTable, SeatPlan, Snapshot, TableCreated, Update
from server.store.archives import stored_tape
from server.system.rejections import ErrorCode, Rejected
from tests.imported import import_cards

CATS = DeckText("20 Sacred Cat\n20 Plains")
TWINS = "49 Mountain\n1 Ember Twin\n49 Mountain\n1 Ash Twin"
COMMANDER = DeckFormat.COMMANDER


async def check(client, deck, format=DeckFormat.CASUAL):
    await client.send(CheckDeck(deck, format))
    return await client.expect(DeckChecked)


async def refusal(attempt):
    with pytest.raises(Rejected) as caught:
        await attempt
    return caught.value


def in_zone(client, zone):
    view = client.view
    return [(each.owner, view.faces[each.face].name) for each in view.objects.values() if each.zone is zone]


async def test_a_check_gives_every_finding_and_sees_cards_as_they_are_imported(site):
    ann = await site.visitor()
    deck = DeckText("4 Lightning Blot\n1 Riddle &amp; Box\n5 Sacred Cat\n50 Plains")
    assert STARTER_POOL_ONLY in (await check(ann, deck)).notes
    import_cards(site.home, "Sacred Cat")
    report = await check(ann, deck, DeckFormat.MODERN)
    assert (report.playable, report.main) == (False, 60)
    assert [(each.line, each.suggestion) for each in report.unknown] == [(1, "Lightning Bolt")]
    assert [(each.line, each.text) for each in report.unsupported] == [(2, "Juggle three <i>eggs</i>.")]
    assert "Sacred Cat is not legal in Modern" in report.problems
    assert STARTER_POOL_ONLY not in report.notes

    for text, problem in [
        ("", "no cards"),
        ("<Deck", "XML"),
        ("1001 Plains", "1,000 cards"),
        ("x" * (MOST_CHARACTERS + 1), "200,000 characters"),
    ]:
        (found,) = (await check(ann, DeckText(text))).problems
        assert problem in found
    assert not site.records()


async def test_a_list_is_played_as_it_was_checked_whatever_becomes_of_the_card_data(site):
    import_cards(site.home, "Sacred Cat")
    ann = await site.visitor()
    xml = '<Deck><Cards Quantity="40" Sideboard="false" Name="Sacred Cat"/></Deck>'
    table = await ann.create_table(SeatPlan(), SeatPlan(), SeatPlan(True, DeckText(xml, title="<b>Cats</b>")))
    await ann.take_seat(table, "Ann", CATS, BOT_STOPS)
    (site.home / FILE_NAME).unlink()
    await site.restart(ann)
    bob = await site.visitor()
    await bob.take_seat(table, "Bob", site.decks[0], BOT_STOPS)
    await asyncio.gather(ann.expect(Snapshot), bob.expect(Snapshot))
    await site.play([ann, bob], 7)
    await site.restart(ann, bob)
    assert (0, "Sacred Cat") in in_zone(ann, Zone.BATTLEFIELD) + in_zone(ann, Zone.GRAVEYARD)
    assert ann.view.players[2].name == "<b>Cats</b> bot"
    await bob.concede()
    await ann.concede()
    await site.play([ann, bob])
    assert audit(stored_tape(site.store, ann.status.game), "game").verdict is Verdict.OK


async def test_a_commander_table_asks_for_the_commanders_and_starts_at_forty(site):
    import_cards(site.home)
    ann = await site.visitor()
    first, second = commander_decks().values()
    table = await ann.create_table(SeatPlan(), SeatPlan(True, first.id), SeatPlan(True, second.id), format=COMMANDER)
    stored = site.records()
    assert (await refusal(ann.take_seat(table, "Ann", site.decks[0]))).code is ErrorCode.NO_SUCH_DECK
    unmarked = await refusal(ann.take_seat(table, "Ann", DeckText(TWINS)))
    assert unmarked.code is ErrorCode.UNPLAYABLE_DECK
    assert "which card is the commander" in str(unmarked)
    absent = await refusal(ann.take_seat(table, "Ann", DeckText(TWINS, ("Neheb, the Eternal",))))
    assert "not in the list" in str(absent)
    assert site.records() == stored

    twins = (await check(ann, DeckText(TWINS), COMMANDER)).candidates
    assert twins == ("Ash Twin", "Ember Twin")
    await ann.take_seat(table, "Ann", DeckText(TWINS, twins), BOT_STOPS)
    await ann.expect(Snapshot)
    assert ann.status.format is COMMANDER
    assert [player.life for player in ann.view.players.values()] == [40] * 3
    leaders = [(0, twins[0]), (0, twins[1]), (1, *first.commanders), (2, *second.commanders)]
    assert in_zone(ann, Zone.COMMAND) == [(each.owner, each.card.name) for each in ann.view.commanders] == leaders
    await site.play([ann], 9)
    assert any(each.casts for each in ann.view.commanders)


async def test_a_companion_starts_in_the_command_zone_if_the_deck_meets_its_condition(site):
    import_cards(site.home, "Keruga, the Macrosage")
    ann, companion = await site.visitor(), "Companion\n1 Keruga, the Macrosage\n\nDeck\n40 Forest\n"
    table = await ann.create_table(SeatPlan(), SeatPlan(True, "neheb"))
    assert "Keruga" in str(await refusal(ann.take_seat(table, "Ann", DeckText(f"{companion}1 Rancor"))))
    await ann.take_seat(table, "Ann", DeckText(f"{companion}\nSideboard\n1 Duress"))
    await ann.expect(Snapshot)
    assert in_zone(ann, Zone.COMMAND) == [(0, "Keruga, the Macrosage")]
    assert b"Duress" not in site.store.game(ann.status.game).lines[0]


async def test_an_unsupported_card_is_refused_by_name_unless_the_table_allows_assisted_cards(site):
    import_cards(site.home)
    ann, deck = await site.visitor(), DeckText("39 Plains\n1 Riddle &amp; Box")
    refused = str(await refusal(ann.take_seat(await ann.create_table(SeatPlan(), SeatPlan()), "Ann", deck)))
    assert "Riddle &amp; Box is not supported" in refused
    assert refused.endswith(ASSISTED_TABLE)
    await ann.send(CreateTable((SeatPlan(), SeatPlan()), settings=Settings(assisted=True)))
    table = await ann.expect(TableCreated)
    await ann.take_seat(table, "Ann", deck)
    pins = site.store.table(table.table).seats[0].cards
    assert {card.name: card.assisted for card in pins} == {"Plains": False, "Riddle &amp; Box": True}


async def test_a_table_is_not_made_with_a_bot_that_cannot_play(site):
    ann = await site.visitor()
    assert (await refusal(ann.create_table(SeatPlan(), SeatPlan(True, CATS)))).code is ErrorCode.UNPLAYABLE_DECK
    rude = DeckText("40 Plains", title="\x1b[2J")
    assert (await refusal(ann.create_table(SeatPlan(), SeatPlan(True, rude)))).code is ErrorCode.MALFORMED
    (site.home / FILE_NAME).write_text("no database")
    damaged = await refusal(ann.create_table(SeatPlan(), SeatPlan(True, CATS)))
    assert damaged.code is ErrorCode.UNAVAILABLE
    assert str(site.home) not in str(damaged)
    assert not site.records()


async def test_games_go_on_during_a_check_and_a_lost_worker_is_replaced(site):
    (asked, _), ann = await site.duel(), await site.visitor()
    others = set(active_children())
    await ann.send(CheckDeck(CATS))
    while not (workers := set(active_children()) - others):
        await asyncio.sleep(0)
    await asked.answer(asked.prompt.number, asked.prompt.default)
    assert (await asked.expect(Update)).accepted
    workers.pop().kill()
    assert (await refusal(ann.expect(DeckChecked))).code is ErrorCode.UNAVAILABLE
    assert (await check(ann, DeckText("40 Plains"))).playable


async def test_bots_are_dealt_each_starter_deck_before_any_comes_again(site):
    client = await site.visitor()
    table = await client.create_table(*[SeatPlan(bot=True)] * 4, format=DeckFormat.COMMANDER)
    await client.join(table.table)
    first, second, *again = (seat.name for seat in client.status.seats)
    assert first != second
    assert again == [f"Bot {number}: {name.removesuffix(' bot')}" for number, name in ((3, first), (4, second))]
