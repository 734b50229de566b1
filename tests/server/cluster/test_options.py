import pytest
from typer.testing import CliRunner

from server.cli import application
from server.cli.serve import site
from server.system.errors import Unusable


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Magic.Example.org/", "https://magic.example.org"),
        (" https://example.org:443", "https://example.org"),
        ("http://[fd00::5]:8000", "http://[fd00::5]:8000"),
        ("https://zauberbücher.example", "https://xn--zauberbcher-zhb.example"),
    ],
)
def test_the_public_url_is_kept_as_a_browser_names_its_origin(typed, origin):
    assert site(typed) == origin


@pytest.mark.parametrize(
    ("option", "value"),
    [
        *(
            ("--public-url", url)
            for url in ("example.org", "ftp://example.org", "https://example.org/magic", "http://[")
        ),
        *(("--peer-address", address) for address in ("0.0.0.0", "127.0.0.1:port", "127.0.0.1/8", "")),
        ("--workers", "2"),
    ],
)
def test_an_option_that_cannot_work_is_refused_by_name(option, value, tmp_path):
    with pytest.raises(Unusable, match=option):
        CliRunner().invoke(
            application("serve"), ["serve", option, value, "--db", str(tmp_path / "absent/db")], catch_exceptions=False
        )
