"""What a sentence of chat states, apart from its chatter, requests and questions."""

import re
from itertools import pairwise

from paramemd.extract.chat.person import is_english
from paramemd.model import lexicon
from paramemd.model.lexicon import pattern

_SPELLINGS = [
    (re.compile(typed), spelled)
    for typed, spelled in (
        (r"\b[Ii]'?m\b", "I am"),
        (r"\b[Ii]'?ve got\b(?! to)", "I have"),
        (r"\b[Ii]'?ve\b", "I have"),
        (r"\b[Ii]'d\b", "I would"),
        (r"\b[Ii]'ll\b", "I will"),
        (r"(?<!\S)i(?= )", "I"),
        (r"(?i)\b(do|does|did|ca|wo|is|are|was|have|has|would|should|could)nt\b", r"\1n't"),
        (r"(?i)\b(s?he|it)'s(?= (?:got|been|moved|had)\b)", r"\1 has"),
        (r"(?i)\b(s?he|it|that)'s\b|\b(she|he|that|it(?=s (?:an?|the|on|in|at|not|called|\d+)\b))s\b", r"\1\2 is"),
        (r"(?i)\b(we|you|they)'re\b|\b(you|they)re\b", r"\1\2 are"),
    )
]
_OPENING = pattern(r"""
    (?:(?:oh+|ah+|hm+|um+|ugh+|ok(?:ay)?|so|and|also|plus|but|btw|fyi|ps|hey|hi|yo|yes|yeah|yep|lol|haha|anyway|honestly
        |actually|sorry|thanks|by\sthe\sway|for\s(?:the\srecord|context|(?:future\s)?reference)|just\s(?:so\syou\sknow|fyi)
        |heads\sup|(?:as|like)\si\s(?:said|told\syou|mentioned)|you\sshould\sknow(?:\sthat)?|turns\sout(?:\sthat)?
        |(?:please\s)?(?:remember|keep\sin\smind|bear\sin\smind|don't\sforget)(?:\sthat|\sthis|(?=[,:]|\s(?:i|my|we|our)\b))
        |(?:please\s)?note\sthat|übrigens|au\sfait|por\scierto|кстати)\b[\s,:!.—–-]+
      |(?:well|look|right|wait|cool|great|note(?:\sfor\s[\w\s]{3,20})?|save\sthis|update|(?:good|big)\snews|one\smore\sthing)
        \s?[,:!—–-]\s*
      |(?:对了|顺便说一下|记住)[，：,]?)+
""")
_CLOSING = pattern(r"""
    (?:[\s,]+(?:btw|fyi|lol|lmao|haha+|tbh|though|tho|by\sthe\sway|thanks|thx|pls|please|:\)|:D)
      |,\s(?:you\sknow|remember))*
    \s?(?P<stop>[.!。！]*)$
""")
_REQUEST_VERBS = """
    add ask avoid be book build call cancel cc change check compare create cut delete do don't draft email explain
    feel filter find fix forget get give go help ignore include keep leave let let's lets list look make message
    move never no nothing open order pick plan please pls put read recommend remind remove reply rewrite run
    schedule search send set show skip stop suggest summarise summarize take tell text translate try update use
    write
"""
_NOT_STATED = pattern(rf"""
    (?:(?:so|and|but|then|just|also|only|always|now)\s)?
    (?: (?:{"|".join(_REQUEST_VERBS.split())})\b(?!\s(?:is|are|was|has|runs|costs|longer)\b)
      | (?:what|whats|how|why|where|when|which|who|any(?:thing)?)\b
      | (?:can|could|would|will|should|shall|do|does|did|is|are|am|have)
        \s(?:i|you|u|we|it|this|that|there|the|my|they|s?he)\b
      | i\s(?:need|want|would\slike)\s(?:you\sto|help|some|ideas)\b
      | you\s(?:can|should|may)\b
      | 帮我|请|给我|推荐 )
""")
_ASIDE = pattern(r"(?:which|who|where)\s(?!is\s(?:the|better|best)\b|one\b|(?:can|do|should)\si\b)")
_CONDITION = pattern(r"(?:if|unless|when(?:ever)?|once|in\scase|wenn|falls|si|se|если)\b|如果")
# "..., right?" makes a question of all that came before it.
_TAG = pattern(r"[,，]\s?(?:\w+|\w+n't\s\w+|(?:is|are|am|do|does)\s\w+(?:\snot)?)\s?[?？]$")
_BREAK = pattern(r"""
    (?:[,;]\s|\s[-–—]\s|，)(?:(?:so|and|but|because|since)\s)?
    | \s(?:so(?!\s(?:that|far|much|many|long|on|\w+\W*$))|because|cause|cos|since(?=\s(?:i|my|we)\b)|and|but)\s
""")
_QUOTED = re.compile(r'"[^"]{0,400}"|“[^”]{0,400}”|«[^»]{0,400}»|\([^()]{0,400}\)')
_NEW_SUBJECT = re.compile(r"I |[Mm]y (?!own\b)")
_HAS_SUBJECT = pattern(r"(?:i|we|my|our|s?he|his|her|it|they|the)\b")
_REASON = pattern(r"(?:since|because|as|given(?:\sthat)?)\s(?=(?:i|my|we|our)\b)")
_VERB = re.compile(rf"^(?:I|[Ww]e) | (?:{lexicon.VERB}|[a-z]{{2,}}ed|[a-z]+s(?= \w))\b")


def spelled_out(text: str) -> str:
    """English with its contractions opened and their apostrophes put back."""
    text = text.replace("’", "'")
    for typed, spelled in _SPELLINGS:
        text = typed.sub(spelled, text)
    return text


def without_chatter(text: str) -> str:
    opening = _OPENING.match(text)
    text = text[opening.end() if opening else 0 :]
    closing = _CLOSING.search(text, max(0, len(text) - 40))
    return text[: closing.start()] + closing["stop"][:1].replace("!", ".") if closing else text


def statements(text: str) -> list[str]:
    """One for each subject, in the sentence's own words."""
    if _CONDITION.match(text) or _TAG.search(text):
        return []
    clauses = _clauses(text)
    stated = [_is_stated(joint, clause, first=not at) for at, (joint, clause) in enumerate(clauses)]
    if text.endswith(("?", "？")) and all(stated):
        stated[-1] = False
    found: list[str] = []
    for at, (joint, clause) in enumerate(clauses):
        follows = at > 0 and stated[at - 1]
        if not stated[at]:
            continue
        if follows and not _starts_anew(found[-1], joint, clause):
            found[-1] += joint + clause
        elif at == 0 or _NEW_SUBJECT.match(clause) or (_VERB.search(clause) and joint.strip() not in ("and", "but")):
            found.append(_REASON.sub("", clause, 1) if _REASON.match(clause) else clause)
        else:
            stated[at] = False  # The rest of a request, such as the next item of its list.
    return [without_chatter(statement.rstrip("?？ ")) for statement in found]


def _clauses(text: str) -> list[tuple[str, str]]:
    """Each with the words that join it to the last. A quotation, or what follows a request's colon, is not cut."""
    outside = _QUOTED.sub(lambda quoted: "x" * len(quoted[0]), text)
    end = outside.find(": ") if _NOT_STATED.match(text) and ": " in outside else len(text)
    cuts = [(0, 0), *(found.span() for found in _BREAK.finditer(outside, 0, end)), (len(text), len(text))]
    return [(text[start:middle], text[middle:stop]) for (start, middle), (stop, _) in pairwise(cuts)]


def _is_stated(joint: str, clause: str, *, first: bool) -> bool:
    if first:
        # In Spanish, a clause that opens with "no" is no refusal.
        return not _NOT_STATED.match(clause) or (clause.lower().startswith("no ") and not is_english(clause))
    if "so" in joint.split():
        return bool(_HAS_SUBJECT.match(clause)) and not _NOT_STATED.match(clause)
    # In "I live in Bonn and keep bees" the second verb is no order, and in "by card, never in cash" nor is "never".
    goes_on = joint.strip() in ("and", "but") or _ASIDE.match(clause) or re.match(r"(?:never|no|nothing) ", clause)
    return bool(goes_on and not re.match(r"(?:can|could|what|how|please)\b", clause)) or not _NOT_STATED.match(clause)


def _starts_anew(before: str, joint: str, clause: str) -> bool:
    """Two people's facts in one sentence are filed apart."""
    if not _VERB.search(before) or not _VERB.search(clause) or re.search("because|cause|cos|since", joint):
        return False
    is_mine = bool(_NEW_SUBJECT.match(before))
    other = re.match(r"[A-Z][a-z]+(?: [A-Z][a-z]+)? (\w+)", clause)
    return bool(_NEW_SUBJECT.match(clause) or (is_mine and other and other[1] in lexicon.VERBS))
