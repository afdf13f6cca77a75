"""The research kit: what models see in ambiguous images, beside what people see.

Start at `run.py`. It turns `settings` into a `plan`, has `seeing/` save parts in the `folder`, reads them back as
`results`, makes `comparisons` between models and with `people/`, finds the `effects` of the `design`, and writes the
`outputs`, `report/` and `record`.
`stimuli/`, `experiment/` and `game_tables/` make material for a study, and are public like this module.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ai_inkblot.study.run import Study, run_study

__all__ = ["Study", "run_study"]


def __getattr__(name: str) -> Any:
    """Imported on first use, so that the other modules here do not bring in a whole study's libraries."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from ai_inkblot.study import run

    return getattr(run, name)
