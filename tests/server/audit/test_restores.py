"""A store that goes back to an earlier copy, and a signing key that is lost."""

import shutil
from itertools import count

import httpx
import pytest

from server.audit.auditor import Audit, Evidence, audit, conclude
from server.audit.findings import Verdict
from server.client import setup_witness
from server.model.table_facts import Clock, Ending, Stage
from server.protocol.table import ConcedeMatch, SeatPlan, Snapshot
from server.store.archives import stored_tape
from server.store.backup import back_up
from server.store.database import KeyMissing
from server.store.store import Store
from server.system.errors import Unusable
from server.system.home import DATABASE_FILE, KEY_FILE
from server.trust.tape import Corrupt, Tape, parse_move
from tests.server.audit.forging import OTHER_RULES, kept_by


@pytest.fixture
def backup(tmp_path_factory):
    return tmp_path_factory.mktemp("backup")


async def restore(site, backup, *, marked=True):
    await site.stop()
    for old in site.home.glob(f"{DATABASE_FILE}*"):
        old.unlink()
    shutil.copy(backup / DATABASE_FILE, site.home)
    if not marked:
        with Store() as store:
            store.database.mark_original()
    await site.start()


async def played_past_a_backup(judged, backup, **settings):
    """The players, and the archive that they downloaded."""
    ann, _ = players = await judged.begin(**settings)
    await judged.site.play(players, 2)
    back_up(None, backup)
    await judged.site.play(players, 4)
    await judged.do(ann, ConcedeMatch())
    return players, stored_tape(judged.site.store, ann.status.game)


async def test_a_restored_game_ends_with_no_result_and_neither_archive_is_tampered(judged, backup):
    (ann, _), downloaded = await played_past_a_backup(judged, backup)
    await restore(judged.site, backup)
    spectator = await judged.site.spectator(ann)
    assert (spectator.status.result.ending, spectator.view.status.winners) == (Ending.NO_RESULT, ())
    assert "restored from a backup" in spectator.history[-2].text
    await judged.site.rejoin(ann)
    assert audit(downloaded, "game", kept_by(ann)).ok
    report = audit(stored_tape(judged.site.store, ann.status.game), "game", kept_by(ann))
    assert (report.verdict, report.winners) == (Verdict.UNVERIFIED, None)
    assert report.problems[1].endswith("the archive has lost; the host signed in one that Player 1 won")


async def test_a_restore_counts_after_a_move_that_only_a_newer_version_can_read(judged, backup, monkeypatch):
    monkeypatch.setattr("server.services.tables.match.RULES_VERSION", OTHER_RULES)
    (ann, _), _ = await played_past_a_backup(judged, backup)
    await restore(judged.site, backup)
    await judged.site.rejoin(ann)

    def older(line, number):
        if number > 3:
            raise Corrupt(f"move {number} cannot be read")
        return parse_move(line, number)

    monkeypatch.setattr("server.audit.auditor.parse_move", older)
    assert audit(stored_tape(judged.site.store, ann.status.game), "game", kept_by(ann)).verdict is Verdict.UNVERIFIED


async def test_a_restored_match_goes_on_with_a_new_game_and_its_clocks(judged, backup):
    players, _ = await played_past_a_backup(judged, backup, best_of=3, clock=Clock(600))
    judged.site.wait(5000)
    await restore(judged.site, backup)
    for player in players:
        await judged.site.rejoin(player)
    await judged.next_game()
    await judged.site.restart(*players)
    ann = players[0]
    assert (ann.status.stage, ann.clocks.left) == (Stage.PLAYING, (600_000, 600_000))
    assert ann.status.game.startswith(f"{ann.seated.table}-2-")
    await judged.do(ann, ConcedeMatch())
    async with httpx.AsyncClient(trust_env=False, headers={"Authorization": f"Bearer {ann.seated.token}"}) as http:
        download = await http.get(f"http://{judged.site.address}/games/{ann.status.game}.tape")
    tapes = [Tape.unpack(download.content, "game"), stored_tape(judged.site.store, ann.status.games[0].game)]
    alone = audit(tapes[0], "game", kept_by(ann))
    assert (alone.verdict, "that game's latest archive" in alone.problems[0]) == (Verdict.UNVERIFIED, True)
    assert conclude([Audit(tape, "game", Evidence(kept_by(ann))) for tape in tapes])[0].problems == []


async def test_a_game_that_was_committed_to_but_had_not_begun_gets_a_new_secret_and_nonces(site, backup, monkeypatch):
    nonces = (f"{number:064x}" for number in count())
    monkeypatch.setattr(setup_witness.secrets, "token_hex", lambda size: next(nonces))
    ann = await site.visitor()
    await ann.take_seat(await ann.create_table(SeatPlan(), SeatPlan(bot=True)), "Ann", "neheb")
    while site.store.table(ann.seated.table).stage is not Stage.SHUFFLING:
        await site.settled(await site.spectator(ann))
    back_up(None, backup)
    await ann.expect(Snapshot)
    old = site.store.table(ann.seated.table).game
    await restore(site, backup)
    await site.rejoin(ann)
    await ann.expect(Snapshot)
    (new,) = site.store.table(ann.seated.table).games
    assert (new.id != old.id, new.secret.hex() != old.secret.hex(), new.nonces[0] != old.nonces[0]) == (True,) * 3


async def test_a_table_that_is_opened_after_a_restore_is_left_alone(judged, backup):
    back_up(None, backup)
    await restore(judged.site, backup)
    judged.site.wait(1)
    ann, _ = players = await judged.begin()
    await judged.site.restart(*players)
    assert (ann.status.stage, ann.status.game) == (Stage.PLAYING, f"{ann.seated.table}-1")


async def test_a_players_receipt_shows_a_restore_that_the_store_cannot_see(judged, backup):
    (ann, bob), downloaded = await played_past_a_backup(judged, backup, best_of=3)
    await restore(judged.site, backup, marked=False)
    assert (await judged.site.spectator(ann)).status.stage is Stage.PLAYING
    await judged.site.rejoin(ann)
    assert (ann.status.stage, ann.status.games[0].winners) == (Stage.SIDEBOARDING, ())
    await judged.site.rejoin(bob)
    stale = ann.witness.last_receipt
    await judged.next_game()
    ann.witness.last_receipt = stale
    await judged.site.rejoin(ann)
    assert ann.status.stage is Stage.PLAYING
    assert audit(downloaded, "game", kept_by(ann)).ok


async def test_a_server_that_was_moved_goes_on(judged, backup):
    ann, _ = await judged.begin()
    back_up(None, backup)
    await restore(judged.site, backup, marked=False)
    await judged.site.rejoin(ann)
    assert ann.status.stage is Stage.PLAYING


async def test_without_its_key_a_store_is_refused_until_the_operator_replaces_it(judged):
    ann, _ = players = await judged.begin()
    site, old = judged.site, judged.site.host.signer.key
    await site.play(players, 2)
    (site.home / KEY_FILE).unlink()
    with pytest.raises(KeyMissing, match=r"there is no .*signing\.key\. Restore .* `tapedeck key --new`"):
        site.store.signer()
    (site.home / KEY_FILE).write_bytes(b"k" * 32)
    with pytest.raises(KeyMissing, match=f"signed with the key {old}"):
        site.store.signer()
    assert site.store.replace_key().key == site.store.signer().key != old

    await site.restart(*players)
    await site.play(players, 4)
    assert audit(stored_tape(site.store, ann.status.game), "game", kept_by(ann)).verdict is Verdict.UNVERIFIED
    await judged.do(ann, ConcedeMatch())
    report = audit(stored_tape(site.store, ann.status.game), "game", kept_by(ann), {old})
    assert (report.problems, report.receipts) == ([], len(ann.witness.kept))


async def test_the_games_of_both_histories_can_be_audited_together(judged, backup):
    site, players = judged.site, await judged.begin(best_of=3)
    ann = players[0]
    back_up(None, backup)
    await ann.concede()
    await judged.do(ann, None)
    await judged.next_game()
    await judged.do(ann, ConcedeMatch())
    lost = [stored_tape(site.store, game.game) for game in ann.status.games]
    await restore(site, backup)
    for player in players:
        await site.rejoin(player)
    await judged.next_game()
    await judged.do(ann, ConcedeMatch())
    tapes = [*lost, *(stored_tape(site.store, game.game) for game in ann.status.games)]
    reports = conclude([Audit(tape, "game", Evidence()) for tape in tapes])
    assert [report.verdict for report in reports] == [Verdict.OK, Verdict.OK, Verdict.UNVERIFIED, Verdict.OK]


def test_a_damaged_key_in_postgresql_is_refused(postgres_url):
    with Store(postgres_url, create=True) as store:
        store.signer()
        store.database.change(("UPDATE keys SET key = ? WHERE name = 'signing'", [b"short"]))
        with pytest.raises(Unusable, match="is not a signing key: restore it from a backup"):
            store.signer()
