"""An organiser's and an operator's commands, beside a running server."""

import asyncio
import csv
import io
import json
from urllib.parse import parse_qs, urlsplit

import pytest
from typer.testing import CliRunner

from server.cli import application
from server.model.external_tournament import ExternalTournament, TablePaired
from server.model.identity import player_of
from server.model.table import token_hash
from server.protocol.judging import Award, VoidMatch
from server.protocol.table import Snapshot, TableStatus, TakeSeat
from server.system.errors import Unusable
from server.system.rejections import Rejected
from tests.server.services.judging.judged_table import JudgedTable
from tests.stored import having

PAIRINGS = """Table,Player 1,ID 1,Deck 1,Player 2,ID 2,Deck 2
1,Ann,a1,decks\\ann.txt,"=1+1;@x",b2,Moraug
2,Cy,c3,neheb,Di,d4,
3,Ed,e5,,BYE,,
"""


def run(*arguments):
    result = CliRunner().invoke(application(arguments[0]), list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def rows(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json").splitlines()]


@pytest.fixture
def judged(site, monkeypatch):
    return JudgedTable(site, monkeypatch)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks/ann.txt").write_text("60 Mountain\n\nSideboard\n2 Forest\n")
    (tmp_path / "round.csv").write_text(PAIRINGS)
    return tmp_path / "round.csv"


async def seated(judged, invitation, deck=None):
    fields = {name: value for name, (value,) in parse_qs(urlsplit(invitation["link"]).fragment).items()}
    client, judged.table = await judged.identified(), fields["table"]
    await client.send(TakeSeat(fields["table"], fields["invitation"], "Somebody else", deck))
    await client.expect(TableStatus)
    return client


async def test_each_link_seats_its_player_with_the_locked_deck_and_logs_wait_for_their_release(judged, file):
    invitations = rows("tournament", "pair", "Cup", file, "--withhold", "--url", "https://magic.test/")
    assert [(each["round"], each["table"], each["entrant"]) for each in invitations] == [
        ("1", "1", "a1"),
        ("1", "1", "b2"),
        ("1", "2", "c3"),
        ("1", "2", "d4"),
    ]
    assert [each["deck"] for each in invitations] == ["locked", "locked", "locked", "free"]
    assert rows("tournament", "links", "Cup", "--url", "https://magic.test") == invitations
    assert invitations[0]["link"].startswith("https://magic.test/#table=")
    (file.parent / "decks/ann.txt").write_text("60 Island\n")
    with pytest.raises(Rejected, match="comes with its deck"):
        await seated(judged, invitations[0], "neheb")
    bob, ann = await seated(judged, invitations[1]), await seated(judged, invitations[0])
    await asyncio.gather(ann.expect(Snapshot), bob.expect(Snapshot))
    start = judged.site.store.table(judged.table).game.committed.start
    assert ([seat.name for seat in ann.view.players.values()], set(start.seats[0].deck)) == (
        ["Ann", "=1+1;@x"],
        {"Mountain"},
    )

    await bob.concede()
    await judged.do(bob, None)
    assert bob.status.games[0].archive is None
    assert run("tournament", "release", "Cup") == "Released the logs of 2 tables.\n"
    await judged.site.rejoin(bob)
    assert bob.status.games[0].archive is not None


async def test_results_go_by_stable_id_and_follow_a_judges_decision_even_on_a_no_show(judged, file):
    invitations = rows("tournament", "pair", "Cup", file, "--best-of", 3)
    ann, bob = judged.players = [await seated(judged, each) for each in invitations[:2]]
    for _ in range(2):
        await judged.do(ann, None)
    await bob.concede()
    (token,) = rows("judges", "issue", "Jo", "--player", "a1")
    with pytest.raises(Rejected, match="you sit at this table"):
        await judged.judge(token=token["token"])
    judged.judges.clear()
    await judged.do(await judged.judge("Kit"), Award((1,), match=True))
    judged.site.wait(1)
    judged.players, judged.judges = [await seated(judged, invitations[2])], []
    await judged.do(await judged.judge(token=token["token"]), Award((0,), match=True))

    listed = rows("games", "list", "--tournament", "Cup")
    assert [(r["table"], r["player"], r["entrant"], r["result"], r["won"], r["lost"]) for r in listed] == [
        ("2", player_of(judged.players[0].key), "c3", "win", 0, 0),
        ("2", None, "d4", "loss", 0, 0),
        ("1", player_of(ann.key), "a1", "loss", 1, 0),
        ("1", player_of(bob.key), "b2", "win", 0, 1),
    ]
    assert rows("games", "list", "--player", player_of(ann.key)) == listed[2:]
    assert rows("games", "list", "--limit", 1) == listed[:2]
    sheet = list(csv.DictReader(io.StringIO(run("games", "list", "--csv").removeprefix("\ufeff"))))
    assert [row["name"] for row in sheet] == ["Cy", "Di", "Ann", "'=1+1;@x"]
    header, *lines = run("games", "list").splitlines()
    assert [line[header.index("RESULT") :].split()[0] for line in lines] == ["win", "loss", "loss", "win"]


async def test_a_round_is_opened_whole_and_once_or_not_at_all(site, file):
    file.write_text(PAIRINGS.replace("neheb", "nehbe").replace("Di", "D" * 41))
    (file.parent / "decks/ann.txt").write_text("60 Mountian\n")
    with pytest.raises(
        Unusable, match=r"(?s)line 2, Ann: .*Mountian.*line 3, Cy: there is no file.*line 3, D+: a name"
    ):
        run("tournament", "pair", "Cup", file)
    assert site.records() == 0
    file.write_text("Player 1,Player 2\nAnn,Bob\n")
    run("tournament", "pair", "Cup", file)
    with pytest.raises(Unusable, match="round 1 of Cup already has a table 1"):
        run("tournament", "pair", "Cup", file)
    second = rows("tournament", "pair", "Cup", file, "--round", 2)
    assert rows("tournament", "links", "Cup", "--round", 2) == second
    for command in (("games", "list", "--tournament"), ("tournament", "release")):
        with pytest.raises(Unusable, match="no tournament called 'Cap'"):
            run(*command, "Cap")


async def test_a_judges_token_is_shown_once_and_stored_only_as_a_hash(site):
    token = run("judges", "issue", " Jo  March ").strip()
    stored = repr(site.store.database.query("SELECT state FROM stored_events"))
    assert (token in stored, token_hash(token) in stored) == (False, True)
    for name, cause in [("jo march", "already has a token"), ("\x1b[2J", "control"), ("J" * 41, "up to 40")]:
        with pytest.raises(Unusable, match=cause):
            run("judges", "issue", name)
    with pytest.raises(Unusable, match="nobody called 'Kit'"):
        run("judges", "revoke", "Kit")
    assert run("judges", "revoke", "JO MARCH") == "Jo March is no longer a judge.\n"
    assert [(each["judge"], bool(each["revoked"])) for each in rows("judges", "list")] == [("Jo March", True)]


@pytest.mark.parametrize("spelling", ["café cup", " Café\u00a0 Cup ", "Cafe\u0301 Cup", "\uff23AFÉ CUP"])
async def test_every_command_takes_any_spelling_of_a_tournament_or_a_round(judged, file, spelling):
    first = rows("tournament", "pair", "Café Cup", file, "--round", "Top 8", "--withhold")
    with pytest.raises(Unusable, match="round Top 8 of Café Cup already has a table 1"):
        run("tournament", "pair", spelling, file, "--round", "top  8")
    second = rows("tournament", "pair", spelling, file, "--round", "Final")
    assert rows("tournament", "links", "Café Cup") == first + second
    assert rows("tournament", "links", spelling, "--round", "FINAL") == second
    judged.players = [await seated(judged, first[0])]
    await judged.do(await judged.judge(), Award((0,), match=True))
    assert [row["tournament"] for row in rows("games", "list", "--tournament", spelling)] == ["Café Cup"] * 2
    assert "2 tables" in run("tournament", "release", spelling)


async def test_two_spellings_that_are_already_stored_stay_apart(judged, file):
    store = judged.site.store
    for name in "Spring Cup", "spring cup":
        store.save(having(ExternalTournament(name), TablePaired("gone", "0", "1", False)))
    invitations = rows("tournament", "pair", "spring cup", file)
    assert (rows("tournament", "links", "spring cup"), rows("tournament", "links", "Spring Cup")) == (invitations, [])
    with pytest.raises(Unusable, match="could be 'Spring Cup' or 'spring cup'"):
        run("tournament", "pair", "SPRING CUP", file)


async def test_a_judge_has_one_token_under_any_spelling(judged):
    run("judges", "issue", "Zoë Lee")
    with pytest.raises(Unusable, match="Zoë Lee already has a token"):
        run("judges", "issue", "\uff3aOE\u0308  LEE")


@pytest.mark.parametrize(
    ("best_of", "acts", "first_player"),
    [
        (3, [Award((0,), match=True)], ("win", 0, 0, 0)),
        (3, [Award((0,), match=True), Award((1,), match=True)], ("loss", 0, 0, 0)),
        (1, [Award((1,), match=True), VoidMatch()], ("no_result", 0, 0, 0)),
        (3, [Award((), match=True)], ("draw", 0, 0, 0)),
        (3, [VoidMatch()], ("no_result", 0, 0, 0)),
        (1, [Award((0,), match=False), Award((1,), match=True)], ("loss", 1, 0, 0)),
        (3, [Award((), match=False), VoidMatch()], ("no_result", 0, 0, 1)),
        (3, [Award((1,), match=False), None, Award((0,), match=True)], ("win", 0, 1, 0)),
    ],
)
async def test_only_finished_games_are_counted_whatever_a_judge_decides(judged, best_of, acts, first_player):
    ann, _ = await judged.begin(best_of=best_of)
    judge = await judged.judge()
    for act in acts:
        await (judged.do(judge, act) if act else judged.next_game())
    first, second = [(row["result"], row["won"], row["lost"], row["drawn"]) for row in rows("games", "list")]
    assert (first, second[1:]) == (first_player, (first[2], first[1], first[3]))
    assert [seat.wins for seat in ann.status.seats] == [first[1], first[2]]
