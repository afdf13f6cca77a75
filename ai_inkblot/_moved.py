"""Keeps the first release's module names working, for imports and for `python -m`."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType

_INTO = {
    "files": "workbooks hub paths spreadsheets>sheets vision.store",
    "language.english": "language.wordnet language.encoder language.fetch",
    "language.questions": """language.parser language.clauses language.sentences language.wordings language.fallback
        language.meanings language.picture language.quantities language.screening language.bank
        language.spelling>letters language.readings>explain""",
    "language.knowledge": """language.facts language.lexicon language.things language.nouns language.estimator
        language.cache language.tables>concept_files""",
    "language.answers": "language.guesser language.details language.closeness language.truth>evaluate",
    "language.build": "language.build_learned>learned language.build_wordnet>wordnet language.fit_guesser>guesser",
    "players.inkblot": """players.award players.doctor players.patient players.player players.self_play
        players.temperament players.wording""",
    "hosting.inkblot": "hosting.new_game hosting.telling>narration",
    "vision": "vision.clip>factory",
    "vision.backends": "vision.onednn",
    "cli.terminal": "cli.terminal.sitting>session",
    "web": "web.hall>rooms",
    "web.inkblot": "web.inkblot.showing>payloads",
    "web.truth": "web.truth.showing>payloads",
    "study": "study.words>coding study.tables>outputs",
    "cards": "cards.reading>preprocess",
    "training": "training.lessons>batches",
}
_MOVED = {
    f"ai_inkblot.{old}": f"ai_inkblot.{package}.{new or old.rpartition('.')[2]}"
    for package, modules in _INTO.items()
    for old, _, new in (module.partition(">") for module in modules.split())
}
_RENAMED = {"Hall": "Rooms", "Clip": "load_embedder", "Sitting": "Session", "Truth": "Evaluator", "Lessons": "Batches"}


class Finder:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in _MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        moved = sys.modules[module.__name__] = import_module(_MOVED[module.__name__])
        vars(moved).update({old: getattr(moved, new) for old, new in _RENAMED.items() if hasattr(moved, new)})

    def get_code(self, name: str) -> CodeType:
        return compile(
            f"import runpy; runpy.run_module({_MOVED[name]!r}, run_name='__main__', alter_sys=True)", name, "exec"
        )
