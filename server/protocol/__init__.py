"""The messages that cross the socket. docs/protocol.md explains them, and docs/protocol.schema.json is made of them."""
