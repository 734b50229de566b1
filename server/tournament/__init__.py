"""The rules of a tournament: who plays whom, and who stands where. There is no I/O, clock or randomness of its own."""
