"""The vocabulary of facts. These types, with their explicit tags, are the stored format."""
