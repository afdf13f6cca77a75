"""The rules of the games for one person: the daily blot, practice cards, and stumping the AI."""
