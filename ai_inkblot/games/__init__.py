"""The games: their rules, their scoring and what each seat may know."""
