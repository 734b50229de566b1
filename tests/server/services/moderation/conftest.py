import pytest


@pytest.fixture
async def site(site):
    """It believes what the tests say of their addresses."""
    site.trusted = ["127.0.0.1"]
    await site.restart()
    return site
