from domain.oracle.teams import unfit_for_teams
from tests.story import pinned


def test_only_a_static_ability_about_one_active_player_is_unfit_for_teams():
    assert "attacking player" in unfit_for_teams(pinned("Timid Goon"))
    assert [unfit_for_teams(pinned(name)) for name in ("Banner of Attackers", "Banner of Your Turn")] == [None, None]
