"""AI players for Inkblot. Each gets its seat's view and nothing else."""

from ai_inkblot.players.personalities import LEVELS, PERSONALITIES, Level, Personality
from ai_inkblot.players.player import AIPlayer

__all__ = ["LEVELS", "PERSONALITIES", "AIPlayer", "Level", "Personality"]
