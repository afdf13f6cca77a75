"""Questions typed as a quiz: "Q:" and "A:" lines, lettered choices, or a question and its answer on one line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from string import ascii_lowercase

from ai_inkblot.games.truth.bank.drafts import Draft
from ai_inkblot.games.truth.setup import MAX_QUESTIONS

_QUESTION = re.compile(r"(?:q|question) ?\d*(?: ?[:.)]| -|$)\s*|(?P<number>\d+)[.)](?:\s+|$)", re.IGNORECASE)
_FIELD = re.compile(
    r"(?:(?P<answers>(?:correct |right )?answers? ?\d*|ans|correct|solution|a\d+)"
    r"|(?P<accepted>also(?: accept(?:ed)?)?|accept(?:ed)?(?: answers)?|alt|alternatives?)"
    r"|(?P<choices>choices|options)|(?P<wrong>wrong)|(?P<note>note|why|explanation|rule|source))"
    r"(?: ?[:=]| -|\.(?= ))\s*",
    re.IGNORECASE,
)
_LETTER = re.compile(r"(?P<tick>\*?)\s*\(?(?P<letter>[a-j])(?:[:)]|\.(?=\s))\s*", re.IGNORECASE)
_BULLET = re.compile(r"[-•*+–]\s+(?:\[ \]\s*)?|(?=\[x\])|\[ \]\s*", re.IGNORECASE)
_INLINE_ANSWER = re.compile(r"\s(?:answer|ans|a) ?:\s*|\t+| ?\| ?| (?:=>?|->|→|::) ", re.IGNORECASE)
_AFTER_THE_MARK = re.compile(r"(.*[?？][\"”']?)\s*(?:[-–—]+\s|[,;:=|]\s*|->|→)?\s*([^\s?？\"”')].*)")
_MOST_LINES_OF_A_QUESTION = 30


@dataclass
class _Block:
    """The lines of one question."""

    draft: Draft
    is_marked: bool  # With "Q:" or a number.
    lines: list[str] = field(default_factory=list)
    lettered: int = 0
    starred: int = 0

    @property
    def has_fields(self) -> bool:
        return bool(self.draft.answers or self.draft.choices)

    @property
    def is_asked(self) -> bool:
        return any("?" in line or "？" in line for line in self.lines)

    def finished(self) -> Draft:
        draft = self.draft
        if self.starred == len(draft.choices):  # The stars were bullets, not ticks.
            draft.choices = [choice.removeprefix("*") for choice in draft.choices]
        if len(draft.choices) == 1 and not draft.answers:  # "A:" stood for the answer.
            draft.answers, draft.choices = draft.choices, []
        draft.text = " ".join(self.lines)
        if not self.has_fields and (split := self.bare_answer()):
            draft.text, draft.answers = split[0], [split[1]]
        if not (self.has_fields or self.is_asked or self.is_marked):
            draft.fault = "This is no question with an answer; add the answer, or start a heading with #."
        return draft

    def bare_answer(self) -> tuple[str, str] | None:
        """The question, and an answer that follows it with no label."""
        if len(self.lines) > 1 and self.lines[-2].endswith("?") and "?" not in self.lines[-1]:
            return " ".join(self.lines[:-1]), self.lines[-1]
        text = " ".join(self.lines)
        parts = _INLINE_ANSWER.split(text, maxsplit=1)
        if len(parts) == 2 and all(parts):
            return parts[0], parts[1]
        match = _AFTER_THE_MARK.fullmatch(text[:2000])
        return (match[1], re.sub(r"^\((.*)\)$", r"\1", match[2])) if match else None


def is_answer_line(line: str) -> bool:
    found = _FIELD.match(line)
    return bool((found and found["answers"]) or re.match(r"[Aa][:)]", line))


def drafts(lines: Iterable[tuple[int, str]], skipped: dict[int, str]) -> list[Draft]:
    """`skipped` is given each line that is left out, with why."""
    blocks: list[_Block] = []
    previous = 0
    for number, written in lines:
        line = re.sub(r"\*\*(?=\S)(.+?)\*\*", r"\1", written[:5000])
        if line.startswith(("#", "//")) and not re.match(r"# of .*\?", line):
            skipped[number] = f"“{line[:40]}” is a comment"
        else:
            if not (blocks and _add_line(blocks[-1], line, is_next_line=number == previous + 1)):
                blocks.append(_new_block(number, line))
            previous = number
        if len(blocks) > 2 * MAX_QUESTIONS:
            break
    found = [block.finished() for block in blocks]
    titles = next((place for place, draft in enumerate(found) if not draft.fault), 0)
    skipped |= {draft.line: f"“{draft.text[:40]}” is a title" for draft in found[:titles]}
    return found[titles:]


def _new_block(number: int, line: str) -> _Block:
    if is_answer_line(line):
        return _Block(Draft(number, fault="This answer has no question; add one above it."), True, ["?"])
    mark = _QUESTION.match(line) or _BULLET.match(line)
    text = line[mark.end() :] if mark else line
    return _Block(Draft(number), bool(mark), [text] if text else [])


def _add_line(block: _Block, line: str, is_next_line: bool) -> bool:
    """Add the line to the block, if it belongs there."""
    draft = block.draft
    if found := _FIELD.match(line):
        value = line[found.end() :]
        if found["note"]:
            draft.note = f"{draft.note} {value}".strip()
        elif found["answers"] and draft.answers and not is_next_line:
            return False
        elif value:
            getattr(draft, str(found.lastgroup)).append(value)
        return True
    if lettered := _LETTER.match(line):
        return _add_lettered_line(block, lettered, line[lettered.end() :], is_next_line)
    if (choice := _listed_choice(block, line)) is not None:
        if line.startswith("* "):
            block.starred += 1
        draft.choices.append(choice)
        return True
    if _QUESTION.match(line) or _BULLET.match(line):
        return False
    return _add_plain_line(block, line, is_next_line)


def _add_lettered_line(block: _Block, found: re.Match[str], text: str, is_next_line: bool) -> bool:
    draft, letter = block.draft, found["letter"].lower()
    if letter == "a" and not draft.choices and re.search(r"\s\(?[Bb][.)]\s", text):
        draft.choices.append(found.string)  # All of them, on one line.
    elif letter == ascii_lowercase[block.lettered] and len(draft.choices) == block.lettered:
        block.lettered += 1
        draft.choices.append(found["tick"] + text)
    elif letter == "a" and block.lettered == 1 and not is_next_line:
        return False
    elif letter == "a":
        if block.lettered == 1:  # Two "A:" lines are two accepted answers.
            draft.answers, draft.choices = draft.answers + draft.choices, []
        draft.answers.append(text)
    else:
        draft.fault = "The choices are not lettered in order from A; letter them again."
    return True


def _listed_choice(block: _Block, line: str) -> str | None:
    """A bulleted or numbered line is a choice while its question waits for an answer."""
    if "?" in line or block.draft.answers or block.lettered or not block.lines or block.bare_answer():
        return None
    if bullet := _BULLET.match(line):
        star = "*" if line.startswith("* ") else ""
        return star + line[bullet.end() :]
    numbered = _QUESTION.match(line)
    if numbered and numbered["number"] == str(len(block.draft.choices) + 1) and (block.is_asked or block.is_marked):
        return line[numbered.end() :]
    return None


def _add_plain_line(block: _Block, line: str, is_next_line: bool) -> bool:
    """A line with no label carries on the one above, or answers it, or else begins a question."""
    draft = block.draft
    if not block.lines:
        block.lines.append(line)
    elif not is_next_line or len(block.lines) > _MOST_LINES_OF_A_QUESTION:
        return False
    elif block.has_fields:
        if not line[0].islower() or "?" in line:
            return False
        if draft.note:
            draft.note += f" {line}"
        else:
            (draft.answers or draft.choices)[-1] += f" {line}"
    elif block.bare_answer() or (block.is_asked and "?" in line):
        return False
    elif block.is_asked or block.is_marked or line[0].islower():
        block.lines.append(line)
    else:
        return False
    return True
