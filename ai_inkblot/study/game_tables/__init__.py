"""Recorded games as tidy tables."""

from ai_inkblot.study.game_tables.export import Export, export_games

__all__ = ["Export", "export_games"]
