"""From a typed question to its meaning, and back to words."""
