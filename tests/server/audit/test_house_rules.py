"""A table's house rules and its format's own are shown, kept, committed to and audited."""

import pytest
from msgspec import json, to_builtins
from msgspec.structs import replace

from domain.cards.formats import DeckFormat
from domain.cards.house_rules import DeckRule, HouseRules
from domain.events.game_rules import GameRules
from server.audit.auditor import audit
from server.audit.integrity import open_envelope
from server.client import Dishonest, Rejected
from server.model.table_facts import Settings
from server.protocol.lobby import DeckText
from server.protocol.table import Invited, ReadInvitation, SeatPlan, Snapshot
from server.trust.chain import Chain
from server.trust.rules_version import RULES_VERSION
from server.trust.secret import Secret
from server.trust.tape import Tape
from tests.imported import import_cards
from tests.server.audit.forging import OTHER_RULES, assert_tampered, kept_by
from tests.server.audit.test_setup import against_the_host, change_start, ended
from tests.server.client.test_setup_witness import rematch_of

HOUSE = HouseRules(life=7, free_mulligans=2, allowed=("ember twin",), waived=(DeckRule.SIZE,))
SMALL = DeckText("4 Ember Twin\n16 Mountain")


def lives(player):
    return [each.life for each in player.view.players.values()]


async def test_house_rules_are_seen_before_sitting_down_and_hold_for_the_game_and_its_rematch(site):
    import_cards(site.home)
    host, ann = await site.visitor(), await site.visitor()
    seats = SeatPlan(), SeatPlan(bot=True, deck=SMALL)
    table = await host.create_table(*seats, format=DeckFormat.MODERN, settings=Settings(house_rules=HOUSE))
    await ann.send(ReadInvitation(table.table, table.invitation))
    assert (await ann.expect(Invited)).settings.house_rules == HOUSE
    with pytest.raises(Rejected, match="Ash Twin is not legal in Modern"):
        await ann.take_seat(table, "Ann", DeckText("4 Ash Twin\n16 Mountain"))
    await ann.take_seat(table, "Ann", SMALL)
    await ann.expect(Snapshot)
    await ann.take_seat(*await rematch_of(site, ann), "Ann", SMALL)
    await ann.expect(Snapshot)
    assert lives(ann) == [7, 7]
    report = audit(await ended(site, ann), "game", kept_by(ann))
    assert (report.problems, report.table.house_rules) == ([], HOUSE)


async def test_a_house_rule_cannot_allow_a_card_that_does_not_exist(site):
    settings = Settings(house_rules=HouseRules(allowed=("Sol Rung",)))
    with pytest.raises(Rejected, match=r"'Sol Rung', and there is no card of that name \(did you mean Sol Ring"):
        await (await site.visitor()).create_table(SeatPlan(), SeatPlan(), settings=settings)


async def test_a_table_has_no_more_seats_than_its_format(site):
    with pytest.raises(Rejected, match="Duel Commander is for 2 players, not 3"):
        await (await site.visitor()).create_table(*[SeatPlan()] * 3, format=DeckFormat.DUEL)


async def test_a_client_refuses_a_seating_with_other_house_rules_than_it_was_shown(site, monkeypatch):
    rules = Settings.rules
    monkeypatch.setattr(Settings, "rules", lambda *given: replace(rules(*given), house_rules=HOUSE))
    with pytest.raises(Dishonest, match="other terms"):
        await against_the_host(site)


async def test_a_client_gives_no_nonce_for_another_life_total(site, monkeypatch):
    monkeypatch.setattr(DeckFormat, "seated", lambda _, seats, *__: seats)
    with pytest.raises(Dishonest, match="life total"):
        await against_the_host(site, house_rules=HouseRules(life=30))


@pytest.mark.parametrize(("house", "rules"), [(HouseRules(), GameRules(free_mulligans=3)), (HouseRules(None, 1), None)])
async def test_a_host_cannot_play_by_other_rules_than_the_tables(site, monkeypatch, house, rules):
    change_start(monkeypatch, rules=rules)
    ann = await against_the_host(site, house_rules=house)
    assert_tampered(await ended(site, ann), "not played by the rules of the table's format", kept_by(ann), at=1)


@pytest.mark.parametrize(
    "text",
    [
        "Commander\n1 Garruk Wildspeaker\n\nDeck\n58 Forest\n\nSideboard\n1 Call of the Herd",
        "58 Forest\n\n1 Garruk Wildspeaker\n1 Call of the Herd",
    ],
)
async def test_an_oathbreaker_list_that_implies_its_signature_spell_passes_the_audit(site, text):
    ann = await site.visitor()
    table = await ann.create_table(SeatPlan(), SeatPlan(bot=True, deck=DeckText(text)), format=DeckFormat.OATHBREAKER)
    await ann.take_seat(table, "Ann", DeckText(text))
    await ann.expect(Snapshot)
    assert lives(ann) == [20, 20]
    assert audit(await ended(site, ann), "game", kept_by(ann)).problems == []


def committed_to(tape, host, rules, table):
    envelope = open_envelope(tape)
    commitment, secret = to_builtins(replace(envelope.commitment, rules=rules)), Secret.from_hex(envelope.seal.secret)
    commitment["match"]["rules"] |= table
    header = json.encode(replace(envelope.header, commitment=host.sign(commitment)))
    seal = Chain(secret, header, tape.lines).seal(envelope.seal.game, (rules,), secret)
    return Tape(header, tape.lines, json.encode(host.sign(seal)), tape.texts)


async def test_a_later_releases_format_or_house_rule_is_unreadable_unless_the_receipts_belie_it(site):
    ann = await against_the_host(site)
    tape, host = await ended(site, ann), site.host.signer
    for table in {"format": "of the future"}, {"house_rules": {"hand": 8}}, {"house_rules": {"waived": ["lands"]}}:
        report = audit(later := committed_to(tape, host, OTHER_RULES, table), "game")
        assert (report.verdict, report.ok, "with Tapedeck 9.9.9" in report.problems[0]) == ("unreadable", False, True)
        assert_tampered(later, "other house rules than the receipts", kept_by(ann))
        assert_tampered(committed_to(tape, host, RULES_VERSION, table), "cannot be read")
