"""Which choices the players have been offered, for the `offered` check."""

from domain.cards.names import name_key
from domain.engine.prompts import Choose, Declare, Divide, Option, Prompt
from domain.events.terms import Purpose
from server.scenarios.schema import CheckNow, Offered, Scenario
from server.scenarios.table import Table

_ROUTINE = (Purpose.PRIORITY, Purpose.PAYMENT)


def offers_checked(scenario: Scenario) -> list[Offered]:
    midway = (check for scripted in scenario.actions if isinstance(scripted, CheckNow) for check in scripted.expect)
    return [check for check in (*midway, *scenario.expect) if isinstance(check, Offered)]


def is_offer(prompt: Prompt, check: Offered, table: Table) -> bool:
    """Judged as the question is asked, since its options may be gone or changed by the time of the check."""
    of_that_kind = prompt.purpose is check.purpose if check.purpose else prompt.purpose not in _ROUTINE
    # A question with nothing to pick is asked only to hide that there was no choice.
    is_choice = not isinstance(prompt, Choose) or prompt.most > 0
    if not (of_that_kind and is_choice and prompt.seat == table.seat(check.player)):
        return False
    if check.source and name_key(check.source) != name_key(_asker(prompt, table)):
        return False
    if check.option is None:
        return True
    options = _options(prompt)
    if isinstance(check.option, str) and name_key(check.option) in (name_key(option.label) for option in options):
        return True
    return bool(table.find(check.option, [option.entity for option in options if option.entity is not None]))


def _asker(prompt: Prompt, table: Table) -> str:
    """A permanent that has yet to enter is named only by the question's text."""
    return prompt.text.partition(": ")[0] if prompt.source is None else table.state.name(prompt.source)


def _options(prompt: Prompt) -> tuple[Option, ...]:
    if isinstance(prompt, Declare):
        return tuple(Option("", row.creature) for row in prompt.combatants)
    return prompt.options if isinstance(prompt, Choose | Divide) else ()
