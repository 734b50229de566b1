import tarfile

from tests.limited import CUBE


def test_a_drafted_tournament_finishes_and_its_decks_audit_against_their_pools(tapedeck, tmp_path):
    (cube := tmp_path / "cube.txt").write_text(CUBE, encoding="utf-8")
    options = "--players", 2, "--best-of", 1, "--policy", "random", "--out", tmp_path / "event.tar"
    (played,) = tapedeck.json("tournament", "simulate", "--draft", cube, *options)
    assert len(played["standings"]) == 2
    (report,) = tapedeck.json("tournament", "audit", tmp_path / "event.tar")
    assert (report["ok"], report["drafts"], report["notes"]) == (True, 1, [])
    with tarfile.open(tmp_path / "event.tar") as archive:
        for each in archive:
            (tmp_path / f"file.{each.name.rpartition('.')[2]}").write_bytes(archive.extractfile(each).read())
    draft, game = tapedeck.json("audit", tmp_path / "file.draft", tmp_path / "file.tape")
    assert (draft["ok"], game["ok"], [note for note in draft["notes"] if "tapes" in note]) == (True, True, [])
