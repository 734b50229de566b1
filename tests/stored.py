"""Facts for the aggregates that a test stores by hand."""


def having(aggregate, *facts):
    for fact in facts:
        aggregate.trigger_event(fact)
    return aggregate
