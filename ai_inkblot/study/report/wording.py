"""Effects in words, and numbers with their units."""

from ai_inkblot.study.effects.outcomes import MODEL, SHARE, Outcome
from ai_inkblot.study.effects.rows import Effect, LevelMean
from ai_inkblot.study.effects.tables import Finding
from ai_inkblot.study.effects.terms import BY, PER_UNIT
from ai_inkblot.study.missing import number_of

_TITLES = {
    "things_seen": "Things seen",
    "face": "Saw a face",
    "human": "Human content",
    "animal": "Animal content",
    "object": "Object content",
    "other": "Other content",
    "nothing": "Saw nothing",
    "blank": "Left blank",
    "margin": "Top reading's lead",
}


def title_of(outcome: Outcome) -> str:
    if outcome.measure == "is_top":
        return f"Same as {outcome.model}"
    return _TITLES.get(outcome.measure, outcome.measure.replace("_", " ").capitalize())


def source_of(outcome: Outcome) -> str:
    return outcome.model if outcome.source == MODEL else "People"


def number(value: float, unit: str, sign: str = "") -> str:
    """A share is in per cent, without the mark."""
    if unit == SHARE:
        text = f"{value * 100:{sign}.1f}" if not 0 < abs(round(value, 10)) < 0.001 else f"{value * 100:{sign}.1g}"
    else:
        text = f"{value:{sign},.0f}" if abs(value) >= 100 else f"{round(value, 10) + 0:{sign}.3g}"
    return text.replace("-", "−")


def interval_of(row: Effect | LevelMean) -> str:
    if row.low != row.low:
        return "no interval"
    sign = "+" if isinstance(row, Effect) else ""
    return f"{number(row.low, row.unit, sign)} to {number(row.high, row.unit, sign)}"


def p_value(p: float) -> str:
    return "–" if p != p else "< 0.001" if p < 0.001 else f"{p:.3f}" if p < 0.1 else f"{p:.2f}"


def level_name(level: str) -> str:
    """A measured value needs no more than a few digits."""
    is_long_number = len(level) > 5 and "." in level and level.lstrip("-").replace(".", "", 1).isdigit()
    return f"{float(level):.4g}" if is_long_number else level


def contrast_of(effect: Effect) -> str:
    """Such as "1 less 0.6", or for an interaction one such difference for each factor."""
    levels, references = effect.level.split(BY), (effect.reference or PER_UNIT).split(BY)
    if BY not in effect.factor or not len(levels) == len(references) == 2:
        levels, references = [effect.level], [effect.reference or PER_UNIT]
    parts = [one if one == PER_UNIT else f"{one} less {other}" for one, other in zip(levels, references, strict=True)]
    return parts[0] if len(parts) == 1 else " × ".join(f"({part})" for part in parts)


def sentence_of(finding: Finding) -> str:
    """What was found, to follow the names of the factor and the outcome."""
    unit = finding.outcome.unit
    mark, words = ("%", "points") if unit == SHARE else ("", unit)

    def at(mean: LevelMean) -> str:
        levels = (level_name(level) for level in (mean.level, mean.second_level) if level)
        quoted = (level if number_of(level) is not None else f"“{level}”" for level in levels)
        where = ", ".join(quoted)
        return f"{number(mean.mean, unit)}{mark} at {f'({where})' if mean.second_level else where}"

    lowest, *_, highest = sorted(finding.means, key=lambda mean: mean.mean)
    extent = f"It ranges from {at(lowest)} to {at(highest)}{'' if mark else f' ({words})'}."
    if len(finding.factors) > 1:
        return f"The effect of {finding.factors[0].name} depends on {finding.factors[1].name}. {extent}"

    effect, (first_mean, *_, last_mean) = finding.effects[0], finding.means
    size = f"{number(effect.estimate, unit, '+')} {words}"
    if effect.level != PER_UNIT and len(finding.means) == 2:
        return f"{at(first_mean)} and {at(last_mean)}, a difference of {size} ({interval_of(effect)})."
    heights = [mean.mean for mean in finding.means]
    if effect.level == PER_UNIT and heights in (sorted(heights), sorted(heights, reverse=True)):
        return f"From {at(first_mean)} to {at(last_mean)}, a slope of {size} per unit ({interval_of(effect)})."
    return extent
