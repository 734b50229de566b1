"""What a card can say, and how each thing is carried out."""
