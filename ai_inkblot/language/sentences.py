"""From a typed line to the bare question in it: no chatter, contractions or slips."""

import re

from ai_inkblot.language.english import Speller, tidy, word_pairs, word_set

LONGEST_QUESTION = 300
AUXILIARIES = word_set("is are was were am do does did has have had can could would will shall should may might must")
ASKING_WORDS = word_set("what which who whom whose where when why how")
_SHORTHAND = word_pairs(
    """u:you ur:your r:are ya:you im:i_am ive:i_have id:i_would youd:you_would youre:you_are youve:you_have
    youll:you_will theyre:they_are thats:that_is whats:what_is wheres:where_is hows:how_is whos:who_is cannot:can_not
    cant:can_not wont:will_not aint:is_not isnt:is_not arent:are_not wasnt:was_not werent:were_not doesnt:does_not
    dont:do_not didnt:did_not hasnt:has_not havent:have_not couldnt:could_not wouldnt:would_not shouldnt:should_not
    dosent:does_not doesent:does_not dosnt:does_not isit:is_it doesit:does_it canit:can_it iz:is si:is dos:does
    duz:does deos:does dose:does doe's:does ti:it hav:have haz:has hve:have teh:the thna:than sth:something
    smth:something ppl:people irl:in_real_life w:with n:and colour:color colours:colors coloured:colored
    centre:center metre:meter metres:meters favourite:favorite kinda:kind_of sorta:sort_of alot:a_lot"""
)
_CHATTER = (
    r"u+m+|u+h+|h+m+|e+r+m*|a+h+|o+h+|o{2,}h*|ok|okay|so|well|right|alright|hey|hi|hello|now|then|and|but|or|please|pls|"
    r"wait|yes|yeah|yep|cool|great|thanks|lol|haha\w*|doctor|patient|next|also|actually|maybe|perhaps|sorry|"
    r"let me (think|see|ask|guess)|let us see|lets see|my (turn|question is)|(quick|next|one more|another) question|"
    r"(i wonder|i was wondering|i am wondering|just wondering|i want to know|i would like to know|do you know|"
    r"(can|could|would|will) you (please )?(tell me|say)|tell me|can i ask)( if| whether)?( that)?|"
    r"(do|would) you (think|say|reckon|agree)( that)?|is it (true|fair to say|safe to say|the case)( that)?(?= it)|"
    r"i (think|bet|guess|suppose|reckon)( that)?|yes or no"
)
_OPENING = re.compile(rf"^(({_CHATTER}) (, )*)+")
_CLOSING = re.compile(
    r"( ,)*( (please|pls|thanks|thank you|lol|haha\w*|then|though|maybe|perhaps|by any chance|at all|or not|or no|"
    r"or what|or something|or anything|or so|yes or no|i wonder|do you think|would you say|in any way|as well|too|"
    r"in general|mate|dude|eh|huh)| , (right|correct|yes|no|ok|(is|does|can|has|would) (not )?it( not)?))$"
)
_PLAINER = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (
            r"\b(the (thing|one|object|creature|animal)( that)?|what) you (see|saw|are (seeing|thinking of)|wrote)\b",
            "it",
        ),
        (
            r"^(\w+) (?:(?:your|the|this) (?:secret )?(?:thing|answer|object|item|secret|creature|animal)|this one)\b(?! of)",
            r"\1 it",
        ),
        (r"^(is|does|can|has|would|could) (this|that|he|she)\b(?! (kind|type|sort) of)", r"\1 it"),
        (r"^its (?=an? |not |\w+$|\w+er than)", "it is "),
        (r"^(is|does|can) its (?=an? |have |\w+$)", r"\1 it "),
        (r"^(are you thinking of|do you see|are you seeing|did you write) (?!it\b|one\b|them\b|this\b)", "is it "),
        (r"(?<=er) then\b", " than"),
        (r"\bman made\b", "manmade"),
        (r"\bmade up\b(?! of)", "imaginary"),
        (r"\b(unable|incapable|impossible)\b", "not able"),
        (r"\b(lacks?|lacking|missing)\b", "not have"),
        (r"\bwithout\b", "not with"),
        (r"\b(anything|something|everything) (but|except|other than)\b", "not"),
        (r"\bnon (?!living)", "not "),
        (r"\bis it (false|untrue) that it\b", "not it"),
    )
]


def bare_question(text: str, speller: Speller) -> list[str]:
    """The words of the question, with "," for a comma. Of several sentences, the last that asks something."""
    text = tidy(text[: 2 * LONGEST_QUESTION])
    text = re.sub(r"\b(it|he|she|there)'s\b", r"\1 is", text.replace("&", " and ").replace("'ll", " will"))
    text = re.sub(r"(?<=[a-z])/(?=[a-z])", " or ", re.sub(r"(?<=\d),(?=\d{3})", "", text)).replace("'", "")
    clauses = []
    for sentence in re.split(r"[?!;:]|\.(?!\d)", text):
        words = re.findall(r"\d+(?:\.\d+)?|[^\W\d_]+|,", sentence)
        spelling = re.search(r"\b(letter|starts?|begins?|ends?|spel\w+|rhymes?|contains?)\b", sentence)
        if not spelling:
            words = [
                speller.mend(re.sub(r"(.)\1\1+", r"\1\1", w))
                if w.isalpha() and w not in _SHORTHAND and not re.fullmatch(_CHATTER, w)
                else w
                for w in words
            ]
        line = " ".join(word if spelling and len(word) == 1 else _SHORTHAND.get(word, word) for word in words)
        if line := _without_chatter(line):
            clauses.append(line.split())
    asking = [words for words in clauses if words[0] in AUXILIARIES | ASKING_WORDS] or clauses
    return asking[-1] if asking else []


def _without_chatter(line: str) -> str:
    line = _OPENING.sub("", line.strip(", ") + " ").strip()
    while (shorter := _CLOSING.sub("", line)) != line:
        line = shorter
    start = re.search(
        r"(?:^|, )((is|does|can|has|would|could|do|are|will) (not )?(it|this|you|i|they|there)\b.*)", line
    )
    line = start[1] if start and line.split()[0] not in AUXILIARIES else line
    # "Isn't it alive?" expects a yes if it is alive.
    line = re.sub(r"^(\w+) not (?=it\b|this\b|you\b|they\b|there\b)", r"\1 ", line)
    for pattern, plain in _PLAINER:
        line = pattern.sub(plain, line)
    return line.strip(", ")
