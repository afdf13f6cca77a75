"""AI players for Inkblot. Each gets its seat's view and nothing else."""

from ai_inkblot.players.inkblot.player import AIPlayer
from ai_inkblot.players.personalities import LEVELS, PERSONALITIES, Level, Personality

__all__ = ["LEVELS", "PERSONALITIES", "AIPlayer", "Level", "Personality"]
