"""Keywords, keyword actions and the text of special card frames."""

from domain.oracle.grammar.mechanics import (
    actions,  # noqa: F401
    activated,  # noqa: F401
    additional_costs,  # noqa: F401
    alternative_costs,  # noqa: F401
    attacking,  # noqa: F401
    casting_later,  # noqa: F401
    chance,  # noqa: F401
    combat,  # noqa: F401
    conditional,  # noqa: F401
    controlling,  # noqa: F401
    copies,  # noqa: F401
    days_and_turns,  # noqa: F401
    deciding,  # noqa: F401
    decks,  # noqa: F401
    designations,  # noqa: F401
    discounts,  # noqa: F401
    dungeons,  # noqa: F401
    entering,  # noqa: F401
    events,  # noqa: F401
    faces,  # noqa: F401
    graveyard_order,  # noqa: F401
    haunting,  # noqa: F401
    mana_spent,  # noqa: F401
    merging,  # noqa: F401
    preparing,  # noqa: F401
    revealing_draws,  # noqa: F401
    ring,  # noqa: F401
    roles,  # noqa: F401
    secret_choices,  # noqa: F401
    soulbond,  # noqa: F401
    stages,  # noqa: F401
    static,  # noqa: F401
    text_changes,  # noqa: F401
    triggered,  # noqa: F401
)
