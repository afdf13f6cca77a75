"""What a Doctor typed into a page, read before it costs anything."""

from ai_inkblot.engine.codec import action_from
from ai_inkblot.games.inkblot import Ask, Guess, HandedBackError, View
from ai_inkblot.games.inkblot.turns import guess_objection
from ai_inkblot.hosts.inkblot.narration import already_answered
from ai_inkblot.hosts.questions import Asked, Named, Repeated, Unusable
from ai_inkblot.hosts.records import Json
from ai_inkblot.web.inkblot.workers import RemoteThinker


async def meaning(thinker: RemoteThinker, view: View, message: Json) -> Json:
    """What the page is told of a line in its question field. `said` is for showing."""
    line = action_from(message | {"action": Ask.kind}, [Ask]).text
    match await thinker.read_typed(line, view):
        case Asked(text):
            return {"kind": "asked", "text": text}
        case Named(name, question):
            said = f"That is a guess, so it cost no turn; take the token to guess “{name}”."
            return {"kind": "named", "name": name, "question": question, "said": said}
        case Repeated(earlier):
            return {"kind": "repeated", "said": already_answered(earlier)}
        case Unusable(reason):
            return {"kind": "unusable", "said": reason}


async def question_in(thinker: RemoteThinker, view: View, message: Json) -> str:
    """Anything but a new question is handed back."""
    meant = await meaning(thinker, view, message)
    if meant["kind"] != "asked":
        raise HandedBackError(meant["said"])
    return str(meant["text"])


async def guess_in(thinker: RemoteThinker, view: View, message: Json) -> str:
    """A guess may be put as a question: "is it a moth?"."""
    text = action_from(message, [Guess]).text
    typed = await thinker.read_typed(text, view) if guess_objection(text) else None
    return typed.name if isinstance(typed, Named) and not typed.question else text
