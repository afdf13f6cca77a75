"""What programs can lean on, in a form that can be stored and compared."""

import inspect
from importlib import import_module

import typer

PACKAGES = ["", ".cards", ".engine", ".games.inkblot", ".games.truth", ".players", ".study", ".study.stimuli"]
PACKAGES += [".study.game_tables"]
NAMES = {
    ".mind": ["Mind"],
    ".language": ["Language", "Answer"],
    ".cards.printing": ["print_deck"],
    ".vision.places": ["Place", "highlight"],
    ".vision.eye": ["Eye"],
    ".web.game": ["Game", "Match", "Cue", "Settings"],
    ".web.registry": ["all_games"],
}


def parameters(call):
    try:
        each = inspect.signature(call).parameters.values()
    except (TypeError, ValueError):
        return []
    return [f"{'*' * (p.kind is p.KEYWORD_ONLY)}{p.name}{'=' * (p.default is not p.empty)}" for p in each]


def calls():
    """Each public name and method, with its parameters: * for keyword only, = for optional."""
    found = {}
    for module, names in [*((name, None) for name in PACKAGES), *NAMES.items()]:
        module = import_module(f"ai_inkblot{module}")
        for name in names or module.__all__:
            value = getattr(module, name)
            found[f"{module.__name__}.{name}"] = " ".join(parameters(value))
            for member, inner in vars(value).items() if inspect.isclass(value) else ():
                if not member.startswith(("_", "model_")):
                    found[f"{module.__name__}.{name}.{member}"] = " ".join(parameters(inner))
    return found


def commands(command=None, path="ai-inkblot"):
    command = command or typer.main.get_command(import_module("ai_inkblot.cli.app").app)
    found = {path: " ".join(flag for each in command.params for flag in each.opts if flag.startswith("-"))}
    for name, inner in getattr(command, "commands", {}).items():
        found |= commands(inner, f"{path} {name}")
    return found
