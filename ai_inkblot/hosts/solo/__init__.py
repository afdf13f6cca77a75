"""Three-minute games for one person: the daily blot, practice cards, challenges, and stumping the AI."""
