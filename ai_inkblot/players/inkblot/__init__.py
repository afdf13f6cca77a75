"""The AI Patient and Doctor, the dealer, and self-play."""
