"""Finding proper names in a text, where a capital letter alone proves little."""

import re
from functools import cache, lru_cache
from importlib.resources import files

from msgspec import Struct

from paramemd.extract.cues import word_cues
from paramemd.model import lexicon
from paramemd.model.dates import MONTHS, WEEKDAYS
from paramemd.model.text import CJK, fold

VOCABULARY = files(__package__) / "vocabulary.txt"
ACTS = re.compile(
    rf"['’]s?\s|(?: \([^()]*\))? (?:(?:also|now|no longer|never|only|still|just|[a-z]+ly) )?"
    rf"(?:{lexicon.VERB}|[a-z]+(?:ed|s))\b"
)
"""What follows a name that is the subject of an English sentence."""

_WORD = re.compile(
    rf"(?<![\w/@#$~.\\-])[^\W\d_{CJK}][^\W{CJK}]*(?:(?:[-.]|['’](?!s\b))[^\W{CJK}]+)*(?:\+\+|#)?|(?<=[{CJK}])[A-Z]\w*?(?![a-zA-Z\d])"
)
_JOINT = re.compile(rf" (?:(?:&|{lexicon.NAME_PARTICLE}) )?")
_SURNAME = re.compile(rf"{_JOINT.pattern}[A-Z][a-z]{{2}}")
_TITLE = re.compile(r"(?:Dr|Mrs?|Ms|Prof|St)$")
_NUMBER = re.compile(r" \d{1,3}\b(?![.,:/%-]\d|%)(?=$|[:,.]|['’]s| (?:is|has|was|[a-z]+s)\b)")
_STARTS_CLAUSE = re.compile(r"(?:^|[.!?:：;|(\"“—–→]|\s-)[\W\d]*$")
_ORDINARY_ENDING = re.compile(
    r"\w{3}(?:ing|ed|tions?|ments?|ity|ities|ness|ly|ures?|ances?|ences?|ives?|ables?|ung|ungen|ciones|ción|ção)$"
)
_NEVER = lexicon.FUNCTION_WORDS | lexicon.NEGATIONS | {*WEEKDAYS, *(f"{day}s" for day in WEEKDAYS), "user", "project"}
_DATES = {*MONTHS, *(month[:3] for month in MONTHS), *(day[:3] for day in WEEKDAYS)}
_ORDINARY = _NEVER | _DATES | lexicon.VERBS | lexicon.IRREGULAR_PASTS
_BEFORE_A_NAME = lexicon.VERBS | lexicon.RELATIVES | lexicon.ROLES
_UNSPACED_NAME = re.compile(
    r"(?:[小老阿][^\W\d]|[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢姜崔钟谭陆汪范廖贾夏韦邹孟熊秦邱薛雷][^\W\d]{1,2}?)"
    r"(?=[是在住的有对不喜负搬会每最已现今从也：（])|[一-鿿ァ-ヿ]{1,5}(?=さん|先生)|[가-힣]{2,3}(?= ?(?:님|씨))"
)


class Name(Struct, frozen=True):
    text: str
    start: int
    end: int
    opens: bool
    """It opens a sentence or follows a label, where any word has a capital."""

    @property
    def doubtful(self) -> bool:
        """It may well be an ordinary word."""
        return self.opens and is_ordinary(self.text)


@lru_cache(maxsize=512)
def find_names(text: str) -> tuple[Name, ...]:
    """Runs of capitalised words, in order."""
    runs: list[list[re.Match[str]]] = []
    for word in _WORD.finditer(text):
        if not _may_be_name(word, text):
            continue
        last = runs[-1][-1] if runs else None
        gap = text[last.end() : word.start()] if last else ""
        if last and (_JOINT.fullmatch(gap) or (gap == ". " and _TITLE.match(last[0]))):
            runs[-1].append(word)
        else:
            runs.append([word])
    names = [_name(run, text) for run in runs]
    names += [
        Name(found[0], *found.span(), opens=False)
        for found in _UNSPACED_NAME.finditer(text)
        if _opens(text, found.start())
    ]
    return tuple(sorted(names, key=lambda name: name.start))


@lru_cache(maxsize=4096)
def is_ordinary(phrase: str) -> bool:
    """Whether all its words are everyday words or abbreviations."""
    return all(map(_is_ordinary_word, re.split(r"[\s-]+", phrase)))


def is_well_known(name: str) -> bool:
    """A product or service that anyone may use, and so nobody's own project."""
    return any(fold(word) in _well_known() for word in re.split(r"[\s-]+", name))


def _is_ordinary_word(written: str) -> bool:
    word = fold(written)
    if not word.isalpha() or (written.isupper() and len(word) <= 4):
        return not any(map(str.islower, word)) or written.isupper()
    if re.search("[a-z][A-Z]", written):
        return False
    return word in _ORDINARY or lexicon.stem(word) in _vocabulary() or bool(_ORDINARY_ENDING.search(written))


def _may_be_name(word: re.Match[str], text: str) -> bool:
    folded = fold(word[0])
    if word[0].islower() or not any(map(str.isupper, word[0][:2])) or re.search(r"\.[a-z]{2,4}$", word[0]):
        return False
    if folded in _DATES or folded == "will":
        # April, Jan and Will are people too.
        rest = text[word.end() :]
        return bool(_SURNAME.match(rest) or (not word.start() and ACTS.match(rest)))
    return folded.partition("'")[0] not in _NEVER


def _name(run: list[re.Match[str]], text: str) -> Name:
    opens = _opens(text, run[0].start())
    first = fold(run[0][0])
    # In "Met Ilse Marrable" and "Sister Inês" the name starts at the second word.
    is_lead_word = first in _BEFORE_A_NAME or word_cues(first) or first.endswith("ed")
    if opens and len(run) > 1 and is_lead_word and is_ordinary(first):
        run, opens = run[1:], False
    number = _NUMBER.match(text, run[-1].end()) if opens and len(run) == 1 else None
    start, end = run[0].start(), (number or run[-1]).end()
    return Name(text[start:end], start, end, opens and len(run) == 1)


def _opens(text: str, at: int) -> bool:
    return bool(_STARTS_CLAUSE.search(text[:at][-24:].rjust(min(at, 25), "x")))


@cache
def _vocabulary() -> frozenset[str]:
    """The stems of words that the training notes write in lower case."""
    return frozenset(VOCABULARY.read_text("utf-8").split())


@cache
def _well_known() -> frozenset[str]:
    return frozenset(files(__package__).joinpath("products.txt").read_text("utf-8").split())
