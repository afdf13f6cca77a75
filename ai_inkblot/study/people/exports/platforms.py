"""What each platform adds to people's answers: heading rows, previews, rejected work and bookkeeping."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.sheets import plain_heading
from ai_inkblot.study.people.exports import headings
from ai_inkblot.study.people.exports.screens import Screen, into_trials
from ai_inkblot.study.people.exports.tables import Column, Kind, Row, Table, fields_in, table_of
from ai_inkblot.study.people.image_names import ImageNames

Wanted = Mapping[str, str]
_IMPORT_ID = '{"ImportId', "{'ImportId"


class Platform(NamedTuple):
    name: str
    marks: str  # A pattern that two of its headings match, in plain form.
    bookkeeping: str  # A pattern for the headings that never hold answers.
    tidy: Callable[[Table, ImageNames, Wanted], None]
    fewest_marks: int = 2


def platform_of(header: Sequence[str]) -> Platform | None:
    keys = set(map(plain_heading, header))
    for platform in _PLATFORMS:
        if sum(bool(re.fullmatch(platform.marks, key)) for key in keys) >= platform.fewest_marks:
            return platform
    return None


def tidy(table: Table, images: ImageNames, wanted: Wanted) -> None:
    """Leaves rows that are trials or people, with each column marked as far as the platform tells."""
    header, plugin = [column.heading for column in table.columns], table.column("trial_type")
    if plugin and any(re.search("^survey|-response$", cell) for cell in table.cells(plugin)):
        header.append("trial_index")  # jsPsych's data, with its own columns trimmed away.
    if any(row.cells[0].startswith(_IMPORT_ID) for row in table.rows[:2] if row.cells):
        header += ["StartDate", "EndDate"]  # Likewise Qualtrics's.
    _leave_out_practice(table)
    if platform := platform_of(header):
        table.platform = platform.name
        platform.tidy(table, images, wanted)
        for column in table.columns:
            texts = (plain_heading(column.heading), plain_heading(column.wording))
            if not column.kind and any(re.fullmatch(platform.bookkeeping, text) for text in texts):
                column.kind = "bookkeeping"
    _unpack_forms(table)
    _join_radio_buttons(table)


def _leave_out_practice(table: Table) -> None:
    is_practice = re.compile(
        r"(?i)(prac(ti[cs]e)?|training|example|warm.?up)(.?(trial|block|phase|loop)s?)?.?\d*"
    ).fullmatch
    stages = [c for c in table.columns if re.fullmatch(r"(?i)task|phase|block|display|trial.?type|stage", c.heading)]
    loops = [c for c in table.columns if c.heading.endswith(".thisN") and is_practice(c.heading.removesuffix(".thisN"))]
    flags = [c for c in table.columns if re.fullmatch(r"(?i)(is.?)?practi[cs]e", c.heading)]
    table.leave_rows(
        "practice"
        if any(is_practice(row[c]) for c in stages)
        or any(row[c] for c in loops)
        or any(_is_true(row[c]) for c in flags)
        else None
        for row in table.rows
    )
    for column in table.columns:
        if is_practice(column.heading):
            table.leave_columns([column], "practice")
            column.kind = "bookkeeping"


def _is_true(cell: str) -> bool:
    return cell.casefold() in ("true", "1", "yes")


def _join_radio_buttons(table: Table) -> None:
    """Columns such as Answer.clear.1 to Answer.clear.5, each true or false, become one of the choice."""
    groups = defaultdict(list)
    for column in table.columns:
        if column.kind == "typed" and {cell.casefold() for cell in table.cells(column)} <= {"true", "false"}:
            groups[column.heading.rpartition(".")[0]].append(column)
    for heading, buttons in groups.items():
        if len(buttons) > 1 and "." in heading:
            joined = table.add_column(heading, "typed")
            for row in table.rows:
                row[joined] = "|".join(button.heading.rpartition(".")[2] for button in buttons if _is_true(row[button]))
            for button in buttons:
                table.replace_column(button)


def _unpack_forms(table: Table) -> None:
    """A column of cells such as {"Q0": "bat"} becomes a column for each field."""
    for column in [column for column in table.columns if column.kind != "bookkeeping"]:
        if column.kind != "typed" and headings.role_of(column.heading)[0] != "response":
            continue
        forms = [(row, fields_in(row[column])) for row in table.rows if row[column]]
        if sum(fields is not None for _, fields in forms) * 2 > len(forms):
            made: dict[str, Column] = {}
            for row, fields in forms:
                for key, cell in ({"text": row[column]} if fields is None else fields).items():
                    made[key] = made.get(key) or table.add_column(f"{column.heading}.{key}", "typed")
                    row[made[key]] = cell
            table.replace_column(column)


def _qualtrics(table: Table, *_: object) -> None:
    top = table.rows[:2]
    ids = next((row for row in top if row.cells[0].startswith(_IMPORT_ID)), None)
    own = re.compile("startdate|enddate|responseid|responsetype|finished|recordeddate|responseset").fullmatch
    wordings = next((row for row in top if row is not ids and any(own(plain_heading(c)) for c in row.cells)), None)
    wordings = wordings or (top[0] if ids and ids is not top[0] else None)
    for column in table.columns:
        column.wording = wordings[column] if wordings else ""
        if re.search(
            r"(?i)(first|last).click|click.count|_DO(_|$)|display order|browser meta", column.heading + column.wording
        ):
            column.kind = "bookkeeping"
        elif re.search("(?i)page.submit", column.heading + column.wording):
            column.kind, column.unit = "time", "s"
    for column in table.columns:  # The older export calls its own columns V1 to V10.
        if re.fullmatch(r"V\d+", column.heading) and column.wording:
            column.heading = column.wording
    table.leave_rows("a heading row" if row is ids or row is wordings else None for row in table.rows)
    status, channel, finished = (table.column(name) for name in ("Status", "DistributionChannel", "Finished"))

    def reason(row: Row) -> str | None:
        flags = int(row[status]) if re.fullmatch("[0-9]{1,3}", row[status]) else 0  # Exported as a sum of bits.
        said = f"{row[status]} {row[channel]}".casefold()
        kinds = {"a preview": (1, "preview"), "a test": (2, "test"), "marked as spam": (8, "spam")}
        return next((kind for kind, (bit, word) in kinds.items() if flags & bit or word in said), None)

    table.leave_rows(map(reason, table.rows))
    if unfinished := sum(row[finished].casefold() in ("false", "0") for row in table.rows):
        table.account.remarks.append(f"Kept the answers of people who did not finish ({unfinished}).")


def _surveymonkey(table: Table, *_: object) -> None:
    """Its second row names the parts of a question, whose wording stands only over the first part."""
    if not table.rows or table.rows[0][table.column("Respondent ID", "Collector ID")]:
        return
    parts, question = table.rows[0], ""
    for column in table.columns:
        question = column.heading or question
        part = "" if parts[column] in ("Open-Ended Response", "Response") else parts[column]
        column.heading = " - ".join(filter(None, (question, part)))
    table.leave_rows("a heading row" if row is parts else None for row in table.rows)


def _google_forms(table: Table, *_: object) -> None:
    for column in table.columns:
        if column.heading.endswith(("[Score]", "[Feedback]")):
            column.kind = "bookkeeping"


def _mturk(table: Table, *_: object) -> None:
    status, marked = table.column("AssignmentStatus"), table.column("Reject")
    table.leave_rows(
        "rejected work" if row[status].casefold() == "rejected" or row[marked] else None for row in table.rows
    )
    table.people = list(filter(None, [table.column("WorkerId")]))
    for column in table.columns:
        if column.heading.startswith("Answer."):
            column.kind = "typed"
            for row in table.rows:
                row[column] = "" if row[column] == "{}" else row[column]  # Its way to write a blank.
        elif column.heading == "WorkTimeInSeconds":
            column.kind, column.unit = "time", "s"


def _psychopy(table: Table, *_: object) -> None:
    for column in table.columns:
        if column.heading.endswith(".text"):
            column.kind = "typed"
        elif column.heading.endswith((".response", ".rating")):
            column.kind = "rating"
        elif column.heading.endswith(".rt") and not table.column(f"{column.heading[:-3]}.response"):
            column.kind, column.unit = "time", "s"
        elif re.search(r"\.[a-zA-Z_]+$", column.heading):
            column.kind = "bookkeeping"
    for row in table.rows:
        row.person = table.stem


def _jspsych(table: Table, images: ImageNames, wanted: Wanted) -> None:
    if any("trial_type" in row.cells for row in table.rows):
        _join_runs(table)
    plugin, index, time = table.column("trial_type"), table.column("trial_index"), table.column("rt")
    said = [table.column(name) for name in ("response", "responses")]
    if (own := table.column(wanted.get("response", ""))) and own not in said and wanted.get("response"):
        said = [own]
    task = table.column("task", "phase", "trial_part")
    _lift_ids(table, said, wanted.get("participant", ""))
    people = table.named(wanted["participant"]) if wanted.get("participant") else []
    people = people or headings.with_role(table.columns, "participant")
    runs: list[list[Row]] = [[]]
    for before, row in zip([None, *table.rows], table.rows, strict=False):
        if before and row[index].isdigit() and before[index].isdigit() and int(row[index]) < int(before[index]):
            runs.append([])
        runs[-1].append(row)
    for number, run in enumerate(runs, 1):
        person = next((row[column] for column in people for row in run if row[column]), "")
        for row in run:
            row.person = person or table.stem + f" run {number}" * (len(runs) > 1)

    def screen(row: Row) -> Screen:
        cell = next((row[column] for column in said if row[column] not in ("", "null")), "")
        fields = fields_in(cell)
        kind: Kind = ""
        if re.search("likert|slider|rating", row[plugin]) or (cell.isdigit() and headings.is_rating(row[task])):
            kind = "rating"
        elif re.search("text|form|cloze|multi|^survey$", row[plugin]) or (cell and said == [own]):
            kind = "typed"
        name = "rating" if kind == "rating" else said[0].heading if said[0] else "response"
        answers = {name: cell} if fields is None else {f"{name}.{key}": value for key, value in fields.items()}
        return Screen(row, next(filter(None, (row[c] for c in people)), row.person), kind, answers, row[time])

    into_trials(table, list(map(screen, table.rows)), images, wanted, [*said, time])


def _lift_ids(table: Table, said: Sequence[Column | None], wanted: str) -> None:
    """An id that a screen asks for gets a column of its own."""
    made: dict[str, Column] = {}
    for row in table.rows:
        for key, cell in (fields_in("".join(row[column] for column in said)) or {}).items():
            if headings.role_of(key)[0] == "participant" or (wanted and key == wanted.rpartition(".")[2]):
                made[key] = made.get(key) or table.add_column(wanted if wanted.endswith(key) else key)
                row[made[key]] = cell


def _join_runs(table: Table) -> None:
    """JATOS puts each person's file after the last, header and all, and their columns need not be the same."""
    header, records = [column.heading for column in table.columns], []
    for row in table.rows:
        if "trial_type" in row.cells:
            header = row.cells
            table.leave_row(row, "a repeat of the header")
        else:
            records.append((row.line, dict(zip(header, row.cells, strict=False))))
    joined = table_of(table.file, records)
    table.columns, table.rows = joined.columns, joined.rows


def _gorilla(table: Table, images: ImageNames, wanted: Wanted) -> None:
    status, said, time = (table.column(name) for name in ("Participant Status", "Response", "Reaction Time"))
    zone, event = table.column("Zone Type", "Component Name"), table.column("Response Type")
    parts = [table.column("Screen Name", "Screen"), table.column("Zone Name", "Object Name")]
    table.people = list(filter(None, (table.column(f"Participant {kind} ID") for kind in ("Private", "Public"))))

    def reason(row: Row) -> str | None:
        if "reject" in row[status].casefold():
            return "rejected work"
        return "the end of the file" if row.cells[0] == "END OF FILE" else None

    table.leave_rows(map(reason, table.rows))
    if not zone:
        return
    typing = "text.?(entry|area)|dropdown"
    if not any(re.search(f"(?i){typing}", row[zone]) for row in table.rows):
        typing = "response.button|button.response"

    def screen(row: Row) -> Screen:
        kind: Kind = "typed" if re.search(f"(?i){typing}", row[zone]) else ""
        if re.search("(?i)slider|rating|likert", row[zone]):
            kind = "rating"
        if row[event].casefold() in ("action", "info", "continue") or row[zone] == "response_slider_value":
            kind = ""
        name = " ".join(filter(None, ("Response", *(row[part] for part in parts))))
        return Screen(row, "".join(row[column] for column in table.people), kind, {name: row[said]}, row[time])

    into_trials(table, list(map(screen, table.rows)), images, wanted, [said, time])


def _our_own(table: Table, *_: object) -> None:
    """What `experiment` saved. On Pavlovia its other screens are rows too."""
    version = table.column("inkblot_format")
    if any(row[version] not in ("", "1") for row in table.rows):
        raise InkblotError(f"{table.file} was written by a newer ai-inkblot; upgrade to use it.")
    table.leave_rows(None if row[version] else "a screen that asks nothing" for row in table.rows)
    seen: dict[tuple[str, ...], Row] = {}
    keys = [table.column(name) for name in ("experiment", "participant", "trial", "image", "rt")]
    table.leave_rows(
        None if seen.setdefault(tuple(row[k] for k in keys), row) is row else "sent twice" for row in table.rows
    )
    if rating := table.column("rating"):
        rating.kind = "rating"
    table.people = list(filter(None, [table.column("participant")]))
    if time := table.column("rt"):
        time.kind, time.unit = "time", "ms"


_PLATFORMS = (
    Platform("ai-inkblot experiment", "inkblotformat", "inkblotformat|experiment|trialtype|trialindex|timeelapsed|"
             "internalnodeid|list|timedout|saved|trial", _our_own, 1),
    Platform("jsPsych", "trialtype|trialindex|timeelapsed|internalnodeid|pluginversion", "trialtype|trialindex|"
             "timeelapsed|internalnodeid|pluginversion|success|timeout|failed.*|questionorder|viewhistory", _jspsych),
    Platform("SurveyMonkey", "respondentid|collectorid", "collectorid|startdate|enddate|ipaddress|emailaddress|"
             r"firstname|lastname|customdata\d*", _surveymonkey),
    Platform("Qualtrics", r"startdate|enddate|responseid|recordeddate|distributionchannel|v1|v8|v9|v10", "startdate|"
             "enddate|status|ipaddress|progress|durationinseconds|finished|recordeddate|recipient.*|external.*|"
             "location(latitude|longitude|accuracy)|distributionchannel|userlanguage|responseset|name|emailaddress|"
             r"qrecaptcha.*|qrelevantid.*|sc\d+", _qualtrics),
    Platform("MTurk", "hitid|assignmentid|workerid|assignmentstatus|hittypeid", "hit.*|.*time|.*assignment.*|"
             ".*inseconds|numberofsimilarhits|.*approvalrate|title|description|keywords|reward|requester.*|approve|"
             "reject|expiration", _mturk, 3),
    Platform("Gorilla", "eventindex|participantprivateid|participantpublicid|zonetype|treenodekey", "eventindex|utc.*|"
             "local.*|experiment.*|treenodekey|repeatkey|scheduleid|participant(?!private).*|checkpoint|task.*|"
             "spreadsheet(name|row)?|screen.*|zone.*|reactiononset|responsetype|attempt|(in)?correct|dishonest|"
             "[xy]coordinate|timedout|randomise.*|component.*|object.*|response(onset|duration)|absolute.*", _gorilla),
    Platform("PsychoPy", r"psychopyversion|expname|framerate|.*this(trial|rep)n", "psychopyversion|expname|framerate|"
             "date|session|os|expstart|thisrowt|notes", _psychopy),
    Platform("Google Forms", "timestamp|zeitstempel|horodateur|marcatemporal", "timestamp|zeitstempel|horodateur|"
             "marcatemporal|username|emailaddress|(total)?score", _google_forms, 1),
)  # fmt: skip
