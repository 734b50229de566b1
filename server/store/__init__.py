"""The event store, on the `eventsourcing` library. Tables and games are its aggregates."""
