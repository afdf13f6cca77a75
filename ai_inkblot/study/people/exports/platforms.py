"""What each platform adds to people's answers: heading rows, previews, rejected work and bookkeeping."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ai_inkblot.files.sheets import plain_heading
from ai_inkblot.study.people.exports import experiment
from ai_inkblot.study.people.exports.other_choice import join_other_texts
from ai_inkblot.study.people.exports.psychopy import psychopy
from ai_inkblot.study.people.exports.tables import Row, Table
from ai_inkblot.study.people.exports.tidying import join_radio_buttons, leave_out_practice, unpack_forms
from ai_inkblot.study.people.exports.timelines import Wanted, gorilla, jspsych
from ai_inkblot.study.people.image_names import ImageNames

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
    leave_out_practice(table)
    if platform := platform_of(header):
        table.platform = platform.name
        platform.tidy(table, images, wanted)
        for column in table.columns:
            texts = (plain_heading(column.heading), plain_heading(column.wording))
            if not column.kind and any(re.fullmatch(platform.bookkeeping, text) for text in texts):
                column.kind = "bookkeeping"
    unpack_forms(table)
    join_radio_buttons(table)
    join_other_texts(table, images, wanted)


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


def _redcap(table: Table, *_: object) -> None:
    """Its first column is the record's id under any heading, and a record has a row for each visit."""
    table.people = table.columns[:1]


_PLATFORMS = (
    Platform(experiment.PLATFORM, "inkblotformat", experiment.BOOKKEEPING, experiment.tidy_own, 1),
    Platform("jsPsych", "trialtype|trialindex|timeelapsed|internalnodeid|pluginversion", "trialtype|trialindex|"
             "timeelapsed|internalnodeid|pluginversion|success|timeout|failed.*|questionorder|viewhistory", jspsych),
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
             "[xy]coordinate|timedout|randomise.*|component.*|object.*|response(onset|duration)|absolute.*", gorilla),
    Platform("PsychoPy", r"psychopyversion|expname|framerate|.*this(trial|rep)n", "psychopyversion|expname|framerate|"
             "date|session|os|expstart|thisrowt|notes", psychopy),
    Platform("REDCap", "redcap.*|repeatinstrument", "redcap.*|eventname|repeatinst.*|dataaccessgroup|"
             "survey(identifier|timestamp)|.*complete|.*timestamp", _redcap, 1),
    # Google Forms adds only this one column, which proves nothing about where a table came from.
    Platform("a table with timestamps", "timestamp|zeitstempel|horodateur|marcatemporal", "timestamp|zeitstempel|"
             "horodateur|marcatemporal|username|emailaddress|(total)?score", _google_forms, 1),
)  # fmt: skip
