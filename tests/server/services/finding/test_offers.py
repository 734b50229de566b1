from domain.cards.formats import DeckFormat
from server.model.finding import MatchKind, OfferEnd
from server.model.table_facts import Ending
from server.protocol import finding as wire
from server.protocol import moderation
from server.protocol.lobby import PlayerProfile, SetName
from server.protocol.table import LeaveSeat, TableCreated, TableStatus
from server.system.rejections import ErrorCode
from tests.server.services.finding.visiting import DUEL, POD, Visitor, beat, ratings
from tests.server.services.people import ask, dropped, gather, moderator, person, refusal


async def refused(visitor, request):
    return (await refusal(visitor.ask(request))).code


async def queue(kind, *visitors):
    for visitor in visitors:
        await visitor.ask(wire.EnterQueue(kind))


async def test_a_queue_seats_those_who_want_the_same_match_and_nobody_else(site, arrive):
    ann, bob, cy, di = await arrive("Ann", "Bob", "Cy", "Di")
    await queue(MatchKind(DeckFormat.MODERN, 3), di)
    await queue(POD, ann, bob)
    site.wait(1)
    assert (await ann.look()).status.queues == (wire.Queue(POD, 2), wire.Queue(MatchKind(DeckFormat.MODERN, 3), 1))
    await queue(POD, cy)
    site.wait(1)
    (table,) = {await each.found() for each in (ann, bob, cy)}
    assert (await di.look()).own.found is None
    assert (await refusal(di.client.take_seat(TableCreated(table, ""), "Di", "neheb"))).code is ErrorCode.BAD_INVITATION
    status = (await ann.sit()).status
    assert sorted(seat.name or seat.reserved for seat in status.seats) == ["Ann", "Bob", "Cy"]


async def test_the_queue_goes_by_rating_and_widens_with_the_wait(site, arrive):
    ann, bob = await arrive("Ann", "Bob")
    await beat(ann, bob)
    await queue(DUEL, ann, bob)
    site.wait(10)
    assert (await ann.look()).own.offer
    site.wait(2)
    assert await ann.found() == await (await bob.look()).found()


async def test_a_block_from_a_table_holds_for_those_who_are_waiting_already(site, arrive):
    ann, bob, cy = await arrive("Ann", "Bob", "Cy")
    await queue(DUEL, ann, bob)
    elsewhere = {"Ann": await person(site, ann.key), "Bob": await person(site, bob.key)}
    await gather(site, 3, elsewhere)
    await ask(elsewhere["Bob"], moderation.Block(seat=0), moderation.Blocked)
    site.wait(90)
    await queue(DUEL, cy)
    site.wait(1)
    table = await cy.found()
    assert sorted([(await each.look()).own.found is not None for each in (ann, bob)]) == [False, True]
    assert len(site.store.table(table).seats) == 2


async def test_a_banned_player_loses_their_place_and_their_lines_are_hidden(site, arrive):
    mo, (ann, eve) = await moderator(site), await arrive("Ann", "Eve")
    await eve.ask(wire.SayInLobby("Spam"))
    await queue(DUEL, ann, eve)
    assert ann.lines == ["Spam"]
    await ask(mo, moderation.Ban("Eve", 1, "Spam"), moderation.ModerationStatus)
    site.wait(1)
    assert (await ann.look()).status.queues == (wire.Queue(DUEL, 1),)
    assert await refused(ann, wire.MakeChallenge("Eve", DUEL)) is ErrorCode.NOT_NOW
    assert (await dropped(eve.client)).code is ErrorCode.BANNED
    site.wait(1)
    await ann.until(lambda visitor: visitor.lines == [])


async def test_offers_outlast_a_restart_but_not_a_player_who_stays_away(site, arrive):
    ann, bob, cy, di = await arrive("Ann", "Bob", "Cy", "Di")
    await queue(DUEL, ann, di)
    await bob.ask(wire.MakeChallenge("Cy", DUEL))
    await site.restart()
    for visitor in ann, cy:
        await visitor.come_back()
    site.wait(20)
    assert (await ann.look()).own.offer.kind == DUEL
    assert (await refusal(cy.answer(accept=True))).code is ErrorCode.NOT_NOW
    await bob.come_back()
    await cy.answer(accept=True)
    site.wait(11)
    await ann.look()
    assert (await di.come_back()).own.ended is OfferEnd.LEFT
    await site.restart()
    assert await (await bob.come_back()).found() == cy.own.found.table


async def test_a_challenge_is_declined_withdrawn_or_expires(site, arrive):
    ann, bob = await arrive("Ann", "Bob")
    challenge, at_home = wire.MakeChallenge("b.o.b", DUEL), await person(site, bob.key)
    await ann.ask(challenge)
    await ann.ask(challenge)
    assert ann.own.offer.to.name == "Bob"
    (shown,) = (await ask(at_home, wire.ReadChallenges(), wire.Challenges)).challenges
    assert (shown.by.name, shown.rating, shown.ends_in) == ("Ann", 1500, 300_000)
    assert await refused(ann, wire.EnterQueue(DUEL)) is ErrorCode.NOT_NOW
    await bob.answer(accept=False)
    await ann.until(lambda visitor: visitor.own.ended is OfferEnd.DECLINED)
    assert await refused(ann, challenge) is ErrorCode.RATE_LIMITED

    site.wait(120)
    await ann.ask(challenge)
    assert await refused(bob, wire.AnswerChallenge(ann.id, shown.number, accept=True)) is ErrorCode.NOT_NOW
    await ann.ask(wire.WithdrawOffer())
    assert (await bob.look()).own.challenges == ()

    await ann.ask(challenge)
    await bob.until(lambda visitor: visitor.own.challenges)
    site.wait(300)
    await ann.until(lambda visitor: visitor.own.ended is OfferEnd.EXPIRED)
    await bob.until(lambda visitor: not visitor.own.challenges)


async def test_a_blocked_challenger_is_not_seen_and_is_not_told(arrive):
    ann, eve, cy = await arrive("Ann", "Eve", "Cy")
    await ann.ask(wire.BlockInLobby(eve.id), moderation.Blocked)
    await eve.ask(wire.MakeChallenge("Ann", DUEL))
    assert eve.own.offer
    assert (await ann.look()).own.challenges == ()
    assert await refused(ann, wire.MakeChallenge("Eve", DUEL)) is ErrorCode.FORBIDDEN
    for visitor in ann, cy:
        assert await refused(visitor, wire.AnswerChallenge(eve.id, 0, accept=True)) is ErrorCode.NOT_NOW


async def test_to_accept_leaves_the_queue_and_guests_of_one_name_are_told_apart(site, arrive):
    (ann,), guests = await arrive("Ann"), [await Visitor(site, await person(site)).look() for _ in range(2)]
    assert await refused(guests[0], wire.EnterQueue(DUEL)) is ErrorCode.NOT_NOW
    for guest in guests:
        await guest.ask(SetName("Sam"), PlayerProfile)
        await guest.look()
    assert await refused(ann, wire.MakeChallenge("Sam", DUEL)) is ErrorCode.NO_SUCH_PLAYER
    await queue(POD, guests[1])
    await guests[0].ask(wire.MakeChallenge(guests[1].id, DUEL))
    await guests[1].answer(accept=True)
    assert (await ann.look()).status.queues == ()
    assert [seat.name for seat in site.store.table(await guests[1].found()).reserved.values()] == ["Sam", "Sam (2)"]


async def test_a_table_closes_unrated_if_somebody_does_not_come_or_leaves(site, arrive):
    ann, bob = await arrive("Ann", "Bob")
    for leaves in False, True:
        await queue(DUEL, ann, bob)
        site.wait(1)
        seated = await ann.sit()
        assert seated.status.ends_in == 60_000
        assert await refused(bob, wire.EnterQueue(DUEL)) is ErrorCode.NOT_NOW
        if leaves:
            await seated.send(LeaveSeat())
        else:
            site.wait(60)
        while not seated.status.result:
            await seated.expect(TableStatus)
        assert seated.status.result.ending is Ending.ABANDONED
    assert (await ratings(seated)).matches == ()


async def test_offers_that_cannot_be_are_refused_and_there_are_ten_a_minute(site, arrive):
    ann, _ = await arrive("Ann", "Bob")
    records = site.records()
    assert await refused(ann, wire.EnterQueue(MatchKind(DeckFormat.CASUAL, 4, 3))) is ErrorCode.MALFORMED
    assert await refused(ann, wire.EnterQueue(MatchKind(DeckFormat.LIMITED))) is ErrorCode.MALFORMED
    assert await refused(ann, wire.MakeChallenge("Bob", POD)) is ErrorCode.MALFORMED
    assert await refused(ann, wire.MakeChallenge("Ann", DUEL)) is ErrorCode.MALFORMED
    for nobody in "Zed", "", "\0", "0" * 32:
        assert await refused(ann, wire.MakeChallenge(nobody, DUEL)) is ErrorCode.NO_SUCH_PLAYER
    assert site.records() == records
    for _ in range(10):
        await queue(DUEL, ann)
        await ann.ask(wire.WithdrawOffer())
    assert await refused(ann, wire.EnterQueue(DUEL)) is ErrorCode.RATE_LIMITED
    site.wait(60)
    await queue(DUEL, ann)
