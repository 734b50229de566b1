"""The aggregates: what is stored of tables, games, players, judges and tournaments."""
