"""Reading what people saw."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

from ai_inkblot.cards.files import shown
from ai_inkblot.errors import InkblotError
from ai_inkblot.study.people.answers import answers_in
from ai_inkblot.study.people.codebook import Codebook
from ai_inkblot.study.people.exports import experiment, platforms
from ai_inkblot.study.people.exports.account import Account, LeftOut, listed
from ai_inkblot.study.people.exports.files import files_in, table_in
from ai_inkblot.study.people.exports.tables import NoAnswersError, Table
from ai_inkblot.study.people.exports.trials import Trials
from ai_inkblot.study.people.image_names import ImageNames
from ai_inkblot.study.people.missing_codes import without_missing_codes
from ai_inkblot.study.people.procedure import Procedure
from ai_inkblot.study.people.trials import Response, Trial
from ai_inkblot.study.seeing.conditions import Condition

__all__ = ["ImageNames", "Response", "Responses", "read_responses"]

_MOST_COUNTED = 1_000_000


@dataclass
class Responses:
    file: str
    codebook: Codebook
    account: Account = field(default_factory=Account)
    hashes: dict[str, str] = field(default_factory=dict)  # Of each file that was read.
    stated: frozenset[str] = frozenset()  # The changes to the pictures, such as rotation, that the files give.
    trials: list[Trial] = field(default_factory=list)
    unmatched: list[tuple[Trial, str]] = field(default_factory=list)  # Each with the reason.
    # These are known only of our own experiment.
    procedure: Procedure | None = None
    excluded: dict[str, str] = field(default_factory=dict)  # Participants, with the reason. Their trials are left out.
    unfinished: dict[str, int] = field(default_factory=dict)  # Participants, with how many images they answered.

    @cached_property
    def answers(self) -> list[Response]:
        return [answer for trial in self.trials for answer in trial.answers]

    @cached_property
    def conditions(self) -> list[Condition]:
        """Those that people saw."""
        return sorted(
            {trial.condition for trial in self.trials}, key=lambda c: (c.inverted, c.blur, c.mirrored, c.rotation)
        )

    def without(self, images: Mapping[str, str]) -> "Responses":
        """With the answers to images that could not be read among the unmatched."""
        lost = [
            (trial, "the image could not be read") for trial in self.trials if trial.image in images and not trial.copy
        ]
        unmatched = sorted([*self.unmatched, *lost], key=lambda pair: pair[0][:2])
        return replace(self, trials=[trial for trial in self.trials if trial.image not in images], unmatched=unmatched)

    @property
    def counts(self) -> dict[str, int]:
        sightings = [answer for answer in self.answers if answer.name]
        return {
            "rows": sum(not trial.copy for trial in self.trials) + len(self.unmatched),
            "blank": sum(not trial.answers and not trial.copy for trial in self.trials),
            "unmatched": len(self.unmatched),
            "answers": len(sightings),
            "no_sighting": len(self.answers) - len(sightings),
            "names": len({answer.name for answer in sightings}),
            "images": len({answer.image for answer in sightings}),
            "participants": len({answer.participant for answer in self.answers} - {""}),
        }

    def understood(self) -> Iterator[str]:
        """Lines for a researcher to check before trusting any figure."""
        counts, kinds = self.counts, Counter(self.account.platforms)
        files = f"{kinds.total():,} files: " * (kinds.total() > 1) + ", ".join(kinds)
        people = f"{counts['participants']:,}" if counts["participants"] else "not named, so each row counts as one"
        unmatched = f"{counts['unmatched']:,} matching no image"
        if typed := [repr(trial.image[:40]) if trial.image else "a blank" for trial, _ in self.unmatched]:
            unmatched += f" ({listed(typed, 3)}; all are in unmatched.csv)"
        yield (
            f"Read {self.file} ({files}). People: {people}. Images: {len({trial.image for trial in self.trials}):,}. "
            f"Responses: {counts['rows']:,}, with {counts['blank']:,} blank and {unmatched}. "
            f"Answers in them: {counts['answers']:,}, not counting {counts['no_sighting']:,} such as 'nothing'."
        )
        yield from self.account.lines()
        if self.stated:
            yield f"People saw these conditions: {listed(condition.name for condition in self.conditions)}."
        seen = Counter((trial.participant, trial.image, trial.condition) for trial in self.trials if trial.answers)
        if again := [person for (person, _, _), count in seen.items() if person and count > 1]:
            yield f"Some people answered for the same image more than once, and all of it counts: {listed(again, 5)}."
        yield from _spelled_two_ways("participants", {trial.participant for trial in self.trials})
        yield from _spelled_two_ways("groups", {trial.group for trial in self.trials})
        yield from self.codebook.remarks()


def _spelled_two_ways(what: str, names: set[str]) -> Iterator[str]:
    spellings = Counter(map(str.casefold, names))
    if twins := sorted((name for name in names if spellings[name.casefold()] > 1), key=lambda n: (n.casefold(), n)):
        yield (
            f"These {what} differ only in their capitals, and are counted apart: {listed(twins, 10)}. If they are the "
            "same, spell them alike."
        )


def read_responses(
    path: Path,
    images: Sequence[str],
    columns: Mapping[str, str],
    *,
    verbatim: bool,
    order: Sequence[str] = (),
    codebook: Path | None = None,
) -> Responses:
    """`columns` are the user's own headings, and `order` the images of columns that name none."""
    names, split = ImageNames(images), cache(answers_in)
    responses = Responses(shown(path.name), Codebook(codebook, verbatim=verbatim))
    counted = 0
    read = list(_trials(path, names, columns, order, responses))
    trials = without_missing_codes([trial for trial, _ in read], responses.account.remarks)
    for trial, (_, count) in zip(trials, read, strict=True):
        found = names.find(trial.image) if trial.image else []
        if len(found) != 1:
            reason = "no such image" if trial.image else "no image named"
            responses.unmatched.append((trial, f"it could be {' or '.join(found[:3])}" if found else reason))
            continue
        codes = [(text, responses.codebook.code(text)) for text in split(trial.text)]
        if (counted := counted + count * max(len(codes), 1)) > _MOST_COUNTED:
            raise InkblotError(f"{path} holds over {_MOST_COUNTED:,} answers; split it.")
        for copy in range(count):
            said = (Response(trial.line, trial.participant, found[0], t, c.name, copy, c.content) for t, c in codes)
            responses.trials.append(trial._replace(image=found[0], copy=copy, answers=tuple(said)))
    if not any(answer.name for answer in responses.answers):
        if not responses.trials and (typed := [trial.image for trial, _ in responses.unmatched if trial.image]):
            raise InkblotError(
                f"No answer in {path} is about one of these images: it has {typed[0][:60]!r} where they are named "
                f"like {images[0]!r}; check the folder and the image column"
                + (", or say which image each number is with --image-order." if typed[0].isdigit() else ".")
            )
        raise InkblotError(f"{path} holds no answers; give a table of image, response and, if you like, participant.")
    return responses


def _trials(
    path: Path, names: ImageNames, columns: Mapping[str, str], order: Sequence[str], into: Responses
) -> Iterator[tuple[Trial, int]]:
    """Among several files, one that holds no responses, or the same as another, is passed over."""
    tables: list[Table] = []
    refusals: list[NoAnswersError] = []

    def pass_over(file: str, reason: str) -> None:
        del into.hashes[file]
        into.account.left_out.append(LeftOut(file, "file", file, reason))

    for file, data in files_in(path, into.account):
        into.hashes[file] = hashlib.sha256(data).hexdigest()
        try:
            platforms.tidy(table := table_in(file, data, names, columns), names, columns)
            tables.append(table)
        except NoAnswersError as error:
            refusals.append(error)
            pass_over(file, "no responses were found in it")
    into.procedure, into.excluded, into.unfinished = experiment.settle(tables, path, into.account)
    has_platform, earlier = any(table.platform for table in tables), dict[object, tuple[str, set[str]]]()
    for table in tables:
        if has_platform and not table.platform:
            pass_over(table.file, "not an export like the others")
            continue
        try:
            reader = Trials(table, names, columns, order, is_alone=len(tables) + len(refusals) == 1)
        except NoAnswersError as error:
            refusals.append(error)
            pass_over(table.file, "no responses were found in it")
            continue
        trials = list(reader)
        content = tuple((trial.participant.rpartition("/")[2], *trial[3:6]) for trial, _ in trials)
        twin, people = earlier.setdefault(content, (table.file, {trial.participant for trial, _ in trials}))
        # SurveyMonkey's archive has the same table as CSV and as xlsx, and people copy files.
        if trials and twin != table.file and (trials[0][0].participant in people or twin[-4:] != table.file[-4:]):
            pass_over(table.file, "the same responses as another file")
            continue
        table.account.platforms.append(
            table.platform or ("a table" if table.is_headed else "no header: image, response")
        )
        into.account.add(table.account)
        into.stated |= reader.stated
        yield from trials
    if refusals and not into.hashes:
        raise refusals[0]
