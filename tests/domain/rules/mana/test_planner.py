"""The planner against a search of every way to use the sources."""

from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.abilities.mana_cost import spelled
from domain.abilities.mana_mix import NO_MANA, mix
from domain.rules.mana.planner import Planner, Supply, Yield

mana = st.text("WUBC", min_size=1, max_size=2).map(mix)
sources = st.lists(st.lists(st.builds(Yield, st.booleans(), mana, st.just("")), min_size=1, max_size=3), max_size=4)
pips = st.lists(st.sampled_from(["W", "U", "B", "C", "W/U", "U/B"]), max_size=3)


def covers(floating, ways, pips, generic):
    pool = floating + "".join(letter * count for way in ways for letter, count in way.mana.runs)
    handfuls = permutations(pool, len(pips)) if len(pool) >= len(pips) + generic else ()
    return any(all(unit in pip for unit, pip in zip(handful, pips, strict=True)) for handful in handfuls)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text("WUBC", max_size=2), sources, pips, st.integers(0, 5))
def test_a_plan_exists_exactly_when_the_cost_can_be_paid_and_hurts_only_if_it_must(floating, sources, pips, generic):
    supplies = [Supply(0, tuple(ways), tuple((id, way) for way in ways)) for id, ways in enumerate(sources)]
    plan = Planner(mix(floating), supplies).plan("".join(f"{{{symbol}}}" for symbol in (generic, *pips)))
    choices = product(*([Yield(False, NO_MANA), *ways] for ways in sources))
    enough = [ways for ways in choices if covers(floating, ways, pips, generic)]
    assert (plan is not None) is bool(enough)
    if plan:
        assert len({id for id, _ in plan.uses}) == len(plan.uses)
        assert covers(floating, [way for _, way in plan.uses], pips, generic)
        assert plan.costly is all(any(way.costly for way in ways) for ways in enough)


def supply(name, mana, cost=""):
    return Supply(0, (Yield(False, mix(mana), cost),), (name,))


def test_a_source_that_costs_mana_is_used_after_what_pays_for_it():
    assert Planner(NO_MANA, [supply("signet", "UR", "{1}"), supply("land", "W")]).plan("{U}{R}").uses == [
        "land",
        "signet",
    ]


def test_only_mana_from_a_snow_source_pays_the_snow_symbol():
    planner = Planner(NO_MANA, [supply("forest", "G"), supply("snow forest", "g")])
    assert planner.plan("{S}").uses == ["snow forest"]
    assert (bool(planner.plan("{S}{G}")), planner.plan("{S}{S}")) == (True, None)


def lands(*kinds):
    """Such as `U`, `U|R` for a choice, or `CC` for two at once."""
    return [Supply(0, tuple(Yield(False, mix(way)) for way in kind.split("|")), (kind,) * len(kind)) for kind in kinds]


@pytest.mark.parametrize(
    ("sources", "cost", "tapped"),
    [
        ("U CC", "{2}", "CC"),
        ("U U CC", "{3}", "CC U"),
        ("U U CCC", "{3}", "CCC"),
        ("GU G", "{G}", "G"),
        ("CC", "{1}", "CC"),
    ],
)
def test_a_payment_makes_no_more_mana_than_it_must(sources, cost, tapped):
    assert sorted(Planner(NO_MANA, lands(*sources.split())).best(cost).uses) == tapped.split()


@pytest.mark.parametrize(
    ("sources", "cost", "hand", "tapped"),
    [
        ("U U R R", "{2}", "{U}{U}", "R R"),
        ("U U R R", "{2}", "{R}{R}", "U U"),
        ("U U R R", "{2}", "{U}{U}{U} {R} {U}", "R U"),
        ("U U R R R", "{2}{R}", "{5}{R} {U}{U}", "R R R"),
        ("W U|B B", "{1}{B}", "{W}", "B U|B"),
        ("U CC", "{1}", "{U}", "U"),
    ],
)
def test_a_payment_leaves_open_the_colors_of_what_could_still_be_cast(sources, cost, hand, tapped):
    assert sorted(Planner(NO_MANA, lands(*sources.split())).best(cost, hand.split()).uses) == tapped.split()


@settings(derandomize=True, max_examples=200, deadline=None)
@given(sources, pips, st.integers(0, 4), st.lists(pips, max_size=2))
def test_the_best_plan_pays_too_and_never_gives_up_more(sources, pips, generic, hand):
    supplies = [Supply(0, tuple(ways), tuple((id, way) for way in ways)) for id, ways in enumerate(sources)]
    planner, cost = Planner(NO_MANA, supplies), spelled([str(generic), *pips])
    plain, best = planner.plan(cost), planner.best(cost, list(map(spelled, hand)))
    assert (best is None) is (plain is None)
    if best:
        assert covers("", [way for _, way in best.uses], pips, generic)
        assert best.harm[:2] <= plain.harm[:2]
