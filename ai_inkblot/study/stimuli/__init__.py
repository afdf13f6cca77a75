"""Blots for experiments: made to measure, blended from named things, or picked for how ambiguous a model finds them."""

# ruff: noqa: E402
from ai_inkblot.extras import require_extras

require_extras("Making stimuli", "study")  # Before the modules below import scipy.

from ai_inkblot.study.stimuli.blend_sets import Blend, continuum, make_blend, make_blends
from ai_inkblot.study.stimuli.blends import things
from ai_inkblot.study.stimuli.fractal import fractal_dimension
from ai_inkblot.study.stimuli.measures import Form
from ai_inkblot.study.stimuli.search import search_stimuli
from ai_inkblot.study.stimuli.sets import Stimulus, crossed, make_stimuli, make_stimulus, measure

__all__ = [
    "Blend",
    "Form",
    "Stimulus",
    "continuum",
    "crossed",
    "fractal_dimension",
    "make_blend",
    "make_blends",
    "make_stimuli",
    "make_stimulus",
    "measure",
    "search_stimuli",
    "things",
]
