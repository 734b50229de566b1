import re
from pathlib import Path

HERE = Path(__file__).parent


def test_the_manual_names_existing_tests_for_each_of_the_forty_rulings():
    page = (HERE.parents[2] / "docs" / "rulings.md").read_text(encoding="utf-8")
    sources = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("test_*.py"))
    rows = dict(re.findall(r"^\| ([A-Z]\d+) \|.*\| (`test_.*) \|$", page, re.MULTILINE))
    counts = {"M": 8, "J": 7, "B": 4, "A": 5, "O": 5, "N": 11}
    assert list(rows) == [f"{letter}{n + 1}" for letter, count in counts.items() for n in range(count)]
    assert set(re.findall(r"\btest_\w+", page)) - set(re.findall(r"def (test_\w+)", sources)) == set()
