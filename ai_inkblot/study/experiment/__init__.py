"""A browser experiment that collects people's answers: `build` writes it, and `collect` serves it."""

from ai_inkblot.study.experiment.build import write_experiment

__all__ = ["write_experiment"]
