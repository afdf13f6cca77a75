"""AI players for The Truth. They need no model."""

from ai_inkblot.players.truth.player import SKILLS, TruthPlayer

__all__ = ["SKILLS", "TruthPlayer"]
