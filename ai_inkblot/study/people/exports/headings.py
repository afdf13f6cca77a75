"""What a column holds, as far as its heading and its cells tell."""

import re
from collections.abc import Sequence
from functools import cache

from ai_inkblot.files.numbers import readings_of
from ai_inkblot.files.sheets import plain_heading
from ai_inkblot.study.people.exports.tables import Column
from ai_inkblot.study.people.image_names import ImageNames, is_picture_file

_LISTS = {
    "image": """image, images, image name, image file, image filename, image file name, image path, image url, img,
        stimulus, stimuli, stim, stimulus file, stimulus name, filename, file, picture, picture name, pic, photo, blot,
        inkblot, card, plate, image id, img id, stimulus id, stim id, item, bild, imagen, imagem, immagine, fichier""",
    "response": """response, responses, answer, answers, resp, response text, text response, answer text, free response,
        your answer, popular, populars, percept, percepts, what do you see, what did you see, what might this be,
        antwort, réponse, respuesta, resposta, risposta, antwoord""",
    # These hold the answers only in a table that has none of the above.
    "wording": "description, interpretation, label, labels, word, words, text, reading, guess, seen, name, value",
    "participant": """participant, participant id, participant number, subject, subject id, subject nr, subj, pid, ppt,
        respondent, respondent id, prolific id, prolific pid, worker id, worker, rater, observer, user, user id, person,
        response id, teilnehmer, vp, participante, sujet, run id, sub id, subj id, sona id,
        record id, record, person id, patient, patient id, student id, case, case id, id""",
    "count": "count, frequency, freq",
    "rotation": """rotation, rotations, rotated, rotate, rot, angle, orientation, ori, degrees, rotation deg,
        rotation degrees, rotation angle, image rotation""",
    "mirrored": "mirrored, mirror, flipped, flip, flip horiz",
    "inverted": "inverted, invert, negative",
    "blur": "blur",
    "group": "condition, cond, group",
}
SPELLINGS = {role: [one.strip() for one in spellings.split(",")] for role, spellings in _LISTS.items()}
_PREFIX = re.compile(r"(?i)^(input\.|answer\.|spreadsheet: ?|store: ?|manipulation: ?)")
_TIME = r"time|rt|rts|ms|msec|sec|secs|seconds|latency|duration|page submit"
_RATING = (
    r"rating|rate|rated|confidence|confident|certainty|certain|how sure|vivid|vividness|vividly|clarity|clear|clearly|"
    r"likert|slider|scale|difficulty|difficult|easy|easily|ease|how (much|well|strongly|good)|pleasant|pleasantness"
)
_ASIDE = (
    r"where|why|explain|explanation|reason|which part|location|comments?|feedback|notes?|remarks?|age|gender|sex|"
    r"consent|e ?mail|correct|corr ?ans|key|expected|target|solution|what (made|makes)|feel|feeling|attention"
)
_NAMING = (
    r"what (else )?((do|did|can) you see|(might|could) (this|it|that) be|is (this|it)|does .{0,30}(look like|resemble|"
    r"remind))|name|naming|percept|sighting|see|seen|what$"
)
TIME_UNIT = re.compile(r"(?i)(?<=\d) ?(ms|msec|s|secs?|seconds?)$")
_SCALE_POINT = re.compile(
    r"(?i)(-?\d+([.,]\d+)? ?(%|[-–=:(].*)?|(not at all|not very|not|very|extremely|somewhat|slightly|quite|fairly|"
    r"moderately|strongly|completely|neither|a little)\b.*|neutral|(dis)?agree|(un)?clear(ly)?|(un)?confident)"
)


@cache
def role_of(heading: str) -> tuple[str, int]:
    """The role that a heading is a usual spelling of, or "", and how far down that role's list it is."""
    bare = _PREFIX.sub("", heading)
    for tried, key in enumerate((plain_heading(bare), stem(re.sub(r"[(\[].*", "", bare)))):
        if found := _roles().get(key):
            return found[0], found[1] + 100 * tried
    is_id = _has(heading, "(participant|subject|prolific|respondent|worker|sona|mturk) (id|pid|number|code)")
    return ("participant", 200) if is_id else ("", 0)


@cache
def _roles() -> dict[str, tuple[str, int]]:
    return {plain_heading(one): (role, rank) for role, some in SPELLINGS.items() for rank, one in enumerate(some)}


def with_role(columns: Sequence[Column], role: str) -> list[Column]:
    """The best spelling first."""
    found = [(role_of(column.wording or column.heading), role_of(column.heading), column) for column in columns]
    ranked = [(min(rank for its, rank in both if its == role), c) for *both, c in found if role in dict(both)]
    return [column for _, column in sorted(ranked, key=lambda pair: pair[0])]


def stem(heading: str) -> str:
    """What "Answer 1" and "Answer 2" share."""
    return re.sub(r"\d+", "", plain_heading(heading))


def is_time(heading: str) -> bool:
    return _has(heading, _TIME) and not _has(heading, "time ?stamp|elapsed|limit|timed|start|end|date|utc|local")


def is_rating(heading: str) -> bool:
    return _has(heading, _RATING) and not _has(heading, "frame|started|stopped|history|start|rt")


def is_aside(heading: str) -> bool:
    """Whether it asks for something other than what is seen."""
    return _has(heading, _ASIDE)


def is_naming(heading: str) -> bool:
    return _has(heading, _NAMING) and not _has(heading, "your name|first name|last name")


def time_unit(heading: str) -> str:
    return "ms" if _has(heading, "ms|msec|milliseconds") else "s" if _has(heading, "s|sec|secs|seconds|submit") else ""


def is_scale(cells: Sequence[str]) -> bool:
    """Whether cells are numbers or the points of a scale, such as "Very clearly"."""
    filled = [cell for cell in cells if cell.casefold() not in ("na", "n/a", "nan", "none", "null", "not sure")]
    points = [cell for cell in filled if _SCALE_POINT.fullmatch(cell) or readings_of(TIME_UNIT.sub("", cell))]
    return bool(filled) and len(points) >= 0.7 * len(filled)


def names_image(cell: str, images: ImageNames) -> bool:
    """Beyond doubt: "1" may be a trial's number, and "bat" an answer."""
    return is_picture_file(cell) or bool(re.search(r"\d", cell) and re.search(r"[^\W\d]", cell) and images.find(cell))


def _has(heading: str, words: str) -> bool:
    spaced = " ".join(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:500]))).casefold()
    return bool(re.search(rf"\b({words})\b", spaced))
