import pytest

from server.services.tournaments.pairings import read_pairings
from server.system.errors import Unusable

TWO_TABLES = [("1", [("Ann", "neheb"), ("Zoë Lee", "")]), ("2", [("Cy", ""), ("Di", "d.txt")])]


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "round.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        pairings = read_pairings(tmp_path / "round.csv")
        return [(each.table, [(entrant.name, entrant.deck) for entrant in each.entrants]) for each in pairings]

    return read


@pytest.mark.parametrize(
    "text",
    [
        "Table,Player 1,Deck 1,Player 2,Deck 2\n1,Ann,neheb,Zoë Lee,\n2,Cy,,Di,d.txt\n",
        "table,player,deck\n1,Ann,neheb\n2,Cy\n1,Zoe\u0308 Lee,\n2,Di,d.txt",
        "\ufeffFriday night;;\r\n\r\nPlayerA;Player A's deck;PlayerB;deck_b\r\n"
        " Ann ;neheb;Zoë\u00a0Lee;\r\n;;;\r\nCy;;Di;d.txt\r\n",
        'sep=\t\r"Table #"\t"Name"\t"Deck list"\t"Points"\r'
        '1.0\tAnn\tneheb\t3\r1\t"Zoë\nLee"\t\t3\r2\tCy\t\t0\r2\tDi\td.txt\t0\r',
        "Table,Player,Deck,Opponent,Opponent deck\n"
        "\uff11,Ann,neheb,Zoë Lee,\n2,Cy,,Di,d.txt\n2,Di,d.txt,Cy,\n1,Zoë Lee,,Ann,neheb",
        "Table,Player,Deck\n1,Ann,neheb\n1,Zoë Lee\nTable,Player,Deck\n2,Cy\n2,Di,d.txt\nPrinted on Friday\n",
    ],
    ids=["by table", "by seat", "from a spreadsheet", "tabs", "by name", "in pages"],
)
def test_pairings_read_the_same_however_they_are_laid_out(read, text):
    assert read(text) == TWO_TABLES


def test_a_player_without_an_opponent_has_a_bye_and_a_pod_has_up_to_six(read):
    assert [table for table, _ in read("Player 1,Player 2\nAnn,*** BYE ***\nBob,Cy\nDi,\n")] == ["", "1", ""]
    (_, pod), (bye, _) = read("Pod,Player\n" + "".join(f"7,P{n}\n" for n in range(6)) + "bye,Ann\n")
    assert (len(pod), bye) == (6, "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann,Bob\n", "no header"),
        ("", "no header"),
        ("Table,Player\n", "pairs nobody"),
        ("Table,Player,Name\n1,a,b\n", "line 1: two columns of the header mean the same"),
        ("Table,Player\n1,Ann\n11,Bob\n", "line 2: table 1 needs 2 to 6 players, and has 1"),
        ("Table,Player\n1,Ann\n,Bob\n", "line 3: the table is not given"),
        ("Player 1,Player 2\nAnn,Bob\nCy,ann\n", "line 3: ann is also on line 2"),
        ("Table,Player 1,Player 2\n1,Ann,Bob\n1,Cy,Di\n", "line 3: table 1 is paired otherwise on line 2"),
        ("Player 1,Player 2\nLee, Ann,Bob\n", "line 2 is not well-formed CSV: it has more cells"),
        ('Player 1,Player 2\n"Ann,Bob\nCy,Di\n', "not well-formed CSV"),
        ("Player 1,Player 2,Deck 2\nAnn,,neheb\n", "line 2: a deck is given, but not its player's name"),
        ("Player 1,Player 2\nZoë,Bob\n".encode("cp1252"), "save it again as CSV UTF-8"),
        ("Player 1,Player 2\nAnn,#N/A\n", "line 2: #N/A is a spreadsheet's error"),
        ("Table,Player 1,Player 2\n\x1b[2J,Ann,Bob\n", "line 2: a cell holds a control character"),
        ("x" * 1_000_001, "over the limit"),
    ],
    ids=range(15),
)
def test_what_could_be_misread_is_refused_with_its_line(read, text, cause):
    with pytest.raises(Unusable, match=cause):
        read(text)
