"""The lexicon and its facts, understanding a question, and the closeness of two answers."""

from ai_inkblot.language.knowledge.lexicon import Concept
from ai_inkblot.language.language import Answer, Language
from ai_inkblot.language.questions.meanings import PictureQuestion

__all__ = ["Answer", "Concept", "Language", "PictureQuestion"]
