"""What players do about each other, and what moderators and the operator do about them."""
