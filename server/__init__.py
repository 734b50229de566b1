"""All I/O: store, rooms, protocol, audit, bots, command line and browser client."""
