"""The research kit: what models see in ambiguous images, beside what people see."""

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
