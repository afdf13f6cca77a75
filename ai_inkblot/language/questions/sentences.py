"""From a typed line to the bare question in it: no chatter, contractions or slips."""

import re

from ai_inkblot.language.english.words import Speller, rewriter, tidy, word_pairs, word_set

LONGEST_QUESTION = 300
AUXILIARIES = word_set("is are was were am do does did has have had can could would will shall should may might must")
ASKING_WORDS = word_set("what which who whom whose where when why how")
_SHORTHAND = word_pairs(
    """u:you ur:your r:are ya:you im:i_am ive:i_have id:i_would youd:you_would youre:you_are youve:you_have
    youll:you_will theyre:they_are thats:that_is whats:what_is wheres:where_is hows:how_is whos:who_is cannot:can_not
    cant:can_not wont:will_not aint:is_not isnt:is_not arent:are_not wasnt:was_not werent:were_not doesnt:does_not
    dont:do_not didnt:did_not hasnt:has_not havent:have_not couldnt:could_not wouldnt:would_not shouldnt:should_not
    dosent:does_not doesent:does_not dosnt:does_not isit:is_it doesit:does_it canit:can_it iz:is si:is dos:does
    duz:does deos:does dose:does doe:does ti:it hav:have haz:has hve:have teh:the thna:than cna:can sth:something
    smth:something ppl:people irl:in_real_life w:with n:and colour:color colours:colors coloured:colored
    centre:center metre:meter metres:meters favourite:favorite armour:armor kinda:kind_of sorta:sort_of alot:a_lot
    nite:night tonite:tonight lite:light brite:bright rite:right thru:through tho:though wud:would shud:should
    wen:when wat:what wot:what abt:about bc:because cuz:because coz:because rly:really rlly:really v:very ne:any
    smthn:something sumthing:something sumthin:something somethin:something nothin:nothing
    usu:usually prob:probably probs:probably prolly:probably esp:especially wiv:with wif:with da:the wld:would
    cld:could gonna:going_to wanna:want_to gotta:have_to lotsa:lots_of outta:out_of skool:school luv:love kool:cool
    veg:vegetable veggie:vegetable veggies:vegetables xmas:christmas bday:birthday telly:tv hes:he_is shes:she_is
    urself:yourself yr:your grey:gray mum:mom tyre:tire tyres:tires colourful:colorful flavour:flavor flavoured:flavored
    neighbourhood:neighborhood harbour:harbor theatre:theater jewellery:jewelry aeroplane:airplane"""
)
_CHATTER = (
    r"u+m+|u+h+|h+m+|e+r+m*|a+h+|o+h+|o{2,}h*|ok|okay|so|well|right|alright|hey|hi|hello|now|then|and|but|or|please|"
    r"pls|wait|yes|yeah|yep|cool|great|thanks|lol|haha\w*|patient|next|also|actually|maybe|perhaps|sorry|"
    r"let me (think|see|ask|guess)|lets see|my (turn|question is)|(quick|next|one more|another|last) question|"
    r"(i wonder|i (am|was) (just )?(wondering|curious)|just (wondering|curious)|i (want|would like|need) to know|"
    r"do you know|(can|could|would|will) you (please )?(tell me|say)|tell me(?! more| about)|can i ask)"
    r"( if| whether)?( that)?|"
    r"(do|would) you (think|say|reckon|agree)( that)?(?! with it| it $)|"
    r"is it (true|fair to say|safe to say|the case)( that)?(?= it)|"
    r"(i (think|bet|guess|suppose|reckon)|my guess is|am i right (in thinking|to think|that))( that)?|yes or no|"
    r"(how|what) about(?= )"
)
_ONE_CHATTER = re.compile(_CHATTER)
_OPENING = re.compile(rf"^(({_CHATTER}) (, )*)+(?=.)|^({_CHATTER}) $")
_CLOSING = re.compile(
    r"( ,)*( (please|pls|thanks|thank you|lol|haha\w*|then|though|maybe|perhaps|by any chance|at all|or not|or no|"
    r"or what|or something( like that| similar)?|or anything|or so|yes or no|i wonder|do you think|would you say|"
    r"in (any|some) way|as well|too|in general|mate|dude|eh|huh|am i right|of (some|any) (kind|sort|type)|of sorts)|"
    r" , (right|correct|yes|no|ok|(is|does|can|has|would) (not )?it( not)?))$"
)
_ASKS = re.compile(r"\b(is|does|can|has|would|could|do|are|will) (not )?(it|this|you|i|they|there)\b")
_ABOUT_LETTERS = re.compile(r"\b(letters?|(start|begin|end)\w* (with|in)|spel\w+|rhymes?|alphabet\w*|between)\b")
_plainer = rewriter(
    # "Isn't it alive?" expects a yes if it is alive.
    (r"^(is|are|does|do|can|could|would|has|will) not (?=(it|this|you|they|there)\b)", r"\1 "),
    (r"\b(the (thing|one|object|creature|animal)( that)?|what) you (see|saw|are (seeing|thinking of)|wrote)\b", "it"),
    (r"^(is|does|can|has|would|could) (your|the|this) (secret )?(thing|answer|object|item|secret)\b", r"\1 it"),
    (r"^(is|does|can|has|would|could) (your|the|this) (creature|animal|person|one)\b(?! of)", r"\1 it"),
    (r"^(is|does|can|has|would|could) (this|that|he|she)\b", r"\1 it"),
    (r"^(?:the|its|his|her|their) (\w+(?: \w+)?) (is|are) (?=\w)", r"\2 its \1 "),
    (r"^there (is|are) ", r"\1 there "),
    (r"^(he|she|this) (?=is |has |can |\w+s )", "it "),
    (r"^its (?=an? |not |\w+$|\w+er than)", "it is "),
    (r"^(is|does|can) its (?=an? |have |\w+$)", r"\1 it "),
    (r"^(are you (thinking of|seeing)|did you write|are we talking about) (?!it\b|one\b|them\b|this\b)", "is it "),
    (r"^(do|did) you (see|pick|choose) (?=an? \w+( \w+)?$|two \w)", "is it "),
    (r"^is it (an? |the |some )?(kind|sort|type) of (thing|object) ", "is it something "),
    (r"^is it (something|a thing|an object|an item) (that|which) (is|can|has|does|would) ", r"\3 it "),
    (r"^(would|do|could) you (describe|class|regard|think of) it as ", "is it "),
    (r"^is it (good|skilled) at ", "can it "),
    (r"\b(feeds?|lives?) (on|off) (?=meat|plants|grass|leaves|fish|insects|animals|other|fruit|seeds)", "eat "),
    (r"\b(be )?used as (?=an? )", "be "),
    (
        r"\b(makes?|gives?|produces?|grows?) (us )?(some|any)?things? (that )?((we|you|people) (can )?|to )eat$",
        "give food",
    ),
    # Here the condition is the whole point of the question.
    (r"\b(used|(?:use|need|wear) (?:it|one)) (?:when|while|during)(?: (?:you are|i am))? (?=\w+ing\b)", r"\1 for "),
    (r"\b((?:use|need) (?:it|one)) (?:when|while) (?:you|i|we|they) (?!are\b|am\b)", r"\1 to "),
    (r"^(can|could|is) it be (?=an? )", "is it "),
    (r"\ba (he|she)$", lambda found: "male" if found[1] == "he" else "female"),
    (r"\bbetween (.+) and (.+) in size$", r"bigger than \1 and smaller than \2"),
    (r"^is it (something|an? (thing|object|item)) to (\w+)$", r"can you \3 it"),
    (r"^(does|can|would|will) it (?:ever |often )?get (?=\w+(ed|en)\b|worn|thrown)", "is it "),
    (r"^is it a thing$", "is it an object"),
    (r"^(did|was|is) it used? to be |^was it (?=(alive|living) at )", "was it once "),
    (r"\b(both|either) (?=.* (and|or) )| at (some|any|one) (point|time)$", ""),
    (r"(?<=er) then\b", " than"),
    (r"\bman made\b", "manmade"),
    (r"\bmade up\b(?! of)", "imaginary"),
    (r"\b(unable|incapable|impossible)\b", "not able"),
    (r"\b(lacks?|lacking|(?<!go )(?<!goes )missing)\b", "not have"),
    (r"(?<!die )(?<!live )(?<!survive )\bwithout\b", "not with"),
    (r"\b(live|survive) without\b", "not need"),
    (r"\b(anything|something|everything) (but|except|other than)\b", "not"),
    (r"\bnon ", "not "),
    (r"^is it (false|untrue) that it\b", "does it not"),
)


def bare_question(text: str, speller: Speller | None) -> list[str]:
    """The words of the question, with "," for a comma. Of several sentences, the last that asks something."""
    text = tidy(text[: 2 * LONGEST_QUESTION])
    text = re.sub(r"[?!.]+(?= ?\(at the [a-z ]+ of the card\))", "", text)  # A tap adds that to what was typed.
    text = re.sub(r"\b(it|he|she|there)'s\b", r"\1 is", text.replace("&", " and ").replace("'ll", " will"))
    text = re.sub(r"(?<=[a-z]) ?/ ?(?=[a-z])", " or ", re.sub(r"(?<=\d),(?=\d{3})|\(e?s\)", "", text)).replace("'", "")
    lines = [_without_chatter(_spelled_out(sentence, speller)) for sentence in re.split(r"[?!;:]|\.(?!\d)", text)]
    clauses = [line.split() for line in lines if line]
    asking = [words for words in clauses if words[0] in AUXILIARIES | ASKING_WORDS] or clauses
    return asking[-1] if asking else []


def is_fragment(words: list[str]) -> bool:
    """Such as "webbed feet?", which has neither a subject nor a helping verb."""
    return bool(words) and AUXILIARIES.union(["it"]).isdisjoint(words)


def _spelled_out(sentence: str, speller: Speller | None) -> str:
    letters = _ABOUT_LETTERS.search(sentence)
    words: list[str] = []
    for found in re.finditer(r"\d+(?:\.\d+)?|[^\W\d_]+|,", sentence):
        word = found[0]
        quoted = letters and found.start() > letters.end() and (len(word) < 4 or words[-1] == "with")
        if quoted or (words[-1:] in (["a"], ["an"]) and len(word) < 4 and word in _SHORTHAND):
            words.append(word)
        elif speller is None or word in _SHORTHAND or not word.isalpha() or _ONE_CHATTER.fullmatch(word):
            words.append(_SHORTHAND.get(word, word))
        else:
            words.append(speller.mend(re.sub(r"(.)\1\1+", r"\1\1", word)))
    return " ".join(words)


def _without_chatter(line: str) -> str:
    line = _OPENING.sub("", line.strip(", ") + " ").strip()
    while (shorter := _CLOSING.sub("", line)) != line:
        line = shorter
    start = _ASKS.search(line)
    before = line[: start.start()].split() if start else []
    # Whatever comes before "is it" is chatter or a condition, unless it asks "where" or "how".
    if start and before and before[0] not in AUXILIARIES and (before[-1] == "," or ASKING_WORDS.isdisjoint(before)):
        line = line[start.start() :]
    return _plainer(line).strip(", ")
