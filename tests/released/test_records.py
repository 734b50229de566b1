"""What a release stored reads today as it read then. Nothing here changes the store."""

import gzip

import httpx
import pytest

from server.protocol.judging import Calls, ListCalls
from server.system.rejections import Rejected
from tests.released import readings
from tests.released.pinned import STORES, assert_same, tables, unpacked

every_store = pytest.mark.parametrize("store", STORES, ids=str)
every_finished_table = pytest.mark.parametrize(("store", "name"), tables("finished"), ids=str)


@every_store
async def test_keys_open_the_same_names_decks_and_lobby(store, visitors):
    for name, key in store.manifest["players"].items():
        assert_same(await readings.profile(visitors, key), store.said["players"][name])


@every_store
def test_the_signing_key_judges_results_and_tournament_are_the_same(store, commands):
    assert_same(readings.records(commands, store.manifest["tournament"]["name"]), store.said["records"])


@every_store
async def test_a_judge_finds_the_open_call_and_a_revoked_one_stays_out(store, visitors):
    assert_same(await readings.calls(visitors, store.manifest["judge"]), store.said["calls"])
    with pytest.raises(Rejected) as refusal:
        await (await visitors.new()).ask(ListCalls(store.manifest["revoked"]), Calls)
    assert refusal.value.code == "bad_token"


@every_finished_table
async def test_tokens_show_a_finished_table_with_its_chat_and_docket(store, name, visitors):
    players = await visitors.seated(store.tables[name])
    assert_same([await readings.table_shown(player) for player in players], store.said["tables"][name])


@pytest.mark.parametrize(("store", "name"), tables("finished", "sideboarding"), ids=str)
def test_a_finished_game_exports_and_replays_as_it_did(store, name, commands, tmp_path):
    for game in store.tables[name]["games"]:
        said = store.said["games"][game]
        commands.run("export", game, tmp_path / said["tape"])
        # The compressed bytes depend on the machine's zlib.
        assert unpacked(tmp_path / said["tape"]) == unpacked(store.folder / said["tape"])
        assert_same(commands.replay(game), said["replay"])
        assert_same(commands.replay(game, "--as", 0), said["seat"])


@every_store
def test_a_token_downloads_its_archive_unless_the_organiser_withholds_it(store, server):
    def download(name):
        table = store.tables[name]
        headers = {"Authorization": f"Bearer {table['tokens'][0]}"}
        return httpx.get(f"{server.site}/games/{table['games'][0]}.tape", headers=headers, trust_env=False)

    assert gzip.decompress(download("played-out").content) == unpacked(store.folder / "played-out-1.tape")
    assert download("tournament").status_code == 403


@every_store
def test_imported_cards_are_still_there(store, commands):
    assert "Scry 2." in commands.run("cards", "show", "Borrowed Fire")
