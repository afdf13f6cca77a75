"""How an experiment of ours was run. Every trial carries it, since a host's export comes without the design."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict


class Procedure(BaseModel):
    """Times are in seconds."""

    model_config = ConfigDict(frozen=True)

    question: str
    rating: str | None = None
    mark: bool = False
    time_limit: float | None = None
    fixation: float | None = None
    exposure: float | None = None
    order: Literal["latin square", "random"]
    one_form: bool = False
    trials: int  # The images that each person was to see.
    checks: int = 0
    allowed_failures: int = 0

    @classmethod
    def of_design(cls, design: Mapping[str, Any]) -> "Procedure":
        if design["version"] == 1:
            derived = {"order": "latin square", "trials": len(design["images"])}
        else:
            derived = {"order": "random", "trials": design["per_person"], "checks": len(design["checks"])}
        return cls.model_validate({**design, **derived})

    def as_cell(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    def sentences(self) -> list[str]:
        """For a paragraph of methods."""
        images = f"{self.trials:,} {'image' if self.trials == 1 else 'images'}"
        forms = ", never two forms of one figure" if self.one_form else ""
        order = {
            "latin square": "in an order from a Williams Latin square",
            "random": "in a random order of its own or the reverse of another list's",
        }[self.order]
        said = [f"Each participant was given a list of {images}{forms}, {order}."]
        if self.fixation:
            said.append(f"A fixation cross came before each image for {self.fixation * 1000:g} ms.")
        if self.exposure:
            said.append(f"Each image was shown for {self.exposure * 1000:g} ms, with no mask, before the question.")
        else:
            said.append("Each image stayed in view until the trial ended.")
        limit = f"a time limit of {self.time_limit:g} s" if self.time_limit else "no time limit"
        said.append(f"Participants typed their answer to “{self.question}”, with {limit}.")
        if self.mark:
            said.append("If they saw something, they marked where.")
        if self.rating:
            said.append(f"They rated each sighting from 1 to 7 (“{self.rating}”).")
        if self.checks:
            checks = "1 attention check" if self.checks == 1 else f"{self.checks} attention checks"
            failing = f"more than {self.allowed_failures}" if self.allowed_failures else "one"
            said.append(
                f"The list also had {checks} asking for a given word; anyone who failed {failing} was excluded."
            )
        return said
