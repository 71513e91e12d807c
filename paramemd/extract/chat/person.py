"""From the first person to the third, so that a fact from chat reads as it would in a note."""

import re

from paramemd.model import lexicon
from paramemd.model.text import CJK

_ENGLISH = lexicon.words("i my the is are and to of we our you it have has for with at not from this that don't")
_FOREIGN = lexicon.words("""
    ich mein meine meinen wir ist und nicht der das ein eine bitte mir mich je j mon ma mes suis est les une pas moi
    yo soy estoy tengo mi mis el los las es que una eu sou meu minha tenho em não io sono ho mio mia il di che ik
    mijn het een en de la le se por para con com jag min är och att ja mam jestem się jest vivo moro abito gusta
    encanta como prefiero prefiro lavoro trabajo
""")
_OTHER_SCRIPT = re.compile(f"[\u0370-\u1dff{CJK}]")
_QUOTATION = re.compile(r'("[^"]*"|“[^”]*”)')

_ADVERBS = (
    r"(?:(?:(?!(?:apply|fly|rely|reply|supply) )[a-z]+ly|also|always|never|just|still|now|often|sometimes|seldom"
    r"|already|even|no longer|kinda|sort of|kind of|much|once|first) )*"
)
_I = re.compile(rf"(?<![Tt]ype )(?<![Pp]hase )(?<![Pp]art )(?<!War )\bI (?P<adverbs>{_ADVERBS})(?P<verb>[a-z']+)")
_YOU = re.compile(rf"^[Yy]ou (?P<adverbs>{_ADVERBS})(?P<verb>[a-z']+)")
_AND_VERB = re.compile(rf"(?P<joint>(?:,|,? and|,? but) {_ADVERBS})(?P<verb>[a-z']+)\b")
_IRREGULAR = {"am": "is", "are": "is", "were": "was", "have": "has", "haven't": "hasn't", "don't": "doesn't"}
_UNCHANGED = lexicon.VERBS | lexicon.IRREGULAR_PASTS | lexicon.words("could would shall may might")
_ELIDED = [
    (re.compile(pattern, re.IGNORECASE), subject)
    for pattern, subject in (
        (r"been ", "I have"),
        (r"(?:allergic|married|based|born|originally from|not a (?:big |huge )?fan|(?:big|huge) fan)\b", "I am"),
        (r"(?:just |finally )?(?:moved to|started at|joined|quit|gave up|got an?|live in|work (?:at|as|for)) ", "I"),
        (r"(?:love|hate|prefer|can't stand) (?!is\b)", "I"),
    )
]
# Other languages are conjugated only for the verbs that facts most often open with.
_CONJUGATIONS = """
    ich bin=ist, ich habe=hat, ich wohne=wohnt, ich lebe=lebt, ich arbeite=arbeitet, ich mag=mag, je suis=est, j'ai=a,
    j'habite=habite, je travaille=travaille, j'aime=aime, soy=es, tengo=tiene, vivo=vive, trabajo=trabaja, sou=é,
    tenho=tem, moro=mora, trabalho=trabalha, abito=abita, lavoro=lavora, ik ben=is, ik heb=heeft, ik woon=woont,
    ik werk=werkt, я живу=живёт, я работаю=работает
"""
_OPENINGS = dict(pair.strip().split("=") for pair in _CONJUGATIONS.split(","))
_OPENING = re.compile(rf"(?:yo |eu |io )?({'|'.join(_OPENINGS)})\b(?!.*(?:,| (?:und|et|y|e|и) ))", re.IGNORECASE)
_MINE = lexicon.pattern(
    r"""\b(?:ich|mein\w{0,2}|mi[rs]?|mich|je|j(?=['’])|mon|ma|mes|me|yo|soy|eu|meu|minha|io|sono|ho|mi[oa]|ik|mijn|jag|min
    |prefier?o|prefiro|я|мо[йяеи]|меня|мне|저는|나는|제가|내가)\b"""
)
_CJK_I = re.compile("我(?![们們])|私(?=[はのが])|僕(?=[はのが])")


def is_english(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+(?:'t)?", text.lower())
    foreign = sum(word in _FOREIGN or bool(_OTHER_SCRIPT.match(word)) for word in words)
    return sum(word in _ENGLISH for word in words) >= foreign


def with_subject(text: str) -> str:
    """Chat leaves out the "I" of "been vegan for years"."""
    text = re.sub(r"(?i)^(?:you can |please |just )?call me (?!back|at|on|in|when|if|later|tomorrow)", "I go by ", text)
    subject = next((subject for pattern, subject in _ELIDED if pattern.match(text)), None)
    return f"{subject} {text[0].lower()}{text[1:]}" if subject else text


def third_person(text: str, name: str | None) -> str:
    """With the owner's name, or "the user", for "I". What stands in quotation marks is left as it is."""
    if not is_english(text):
        return _capitalised(_in_other_language(text, name))
    parts = _QUOTATION.split(text)
    parts[::2] = (_in_english(part, name or "the user") for part in parts[::2])
    return _capitalised("".join(parts))


def speaks_of_self(text: str) -> bool:
    """Whether it opens with "I" or "my", or in another language has such a word."""
    if is_english(text):
        return bool(re.match(r"(?:I|[Mm]y) ", text))
    return bool(_CJK_I.match(text) or _OPENING.match(text) or _MINE.search(text))


def about_the_agent(text: str) -> str | None:
    """A statement that opens with "you" or "your", in the third person."""
    if not re.match(r"[Yy]our? ", text):
        return None
    text = _YOU.sub(lambda found: f"the agent {found['adverbs']}{_conjugated(found['verb'])}", text)
    return re.sub(r"\b[Yy]our\b", "the agent's", text)


def _in_english(text: str, name: str) -> str:
    def subject(found: re.Match[str]) -> str:
        # "Ana and I live" is plural.
        plural = text[: found.start()].endswith(" and ") and not _I.search(text, 0, found.start())
        return f"{name} {found['adverbs']}{found['verb'] if plural else _conjugated(found['verb'])}"

    def next_verb(found: re.Match[str]) -> str:
        verb = _conjugated(found["verb"])
        return found["joint"] + (verb if verb in lexicon.VERBS and found["verb"] != "are" else found["verb"])

    if first := _I.match(text):
        text = re.sub(r"\bmy\b(?![-/.]\w)", "their", text)
        # After "I can" or "I like to", the verbs that follow keep their form.
        if not re.match(r"can|will|would|do|did|(?:like|love|want|need|have) to ", text[first.start("verb") :]):
            text = _AND_VERB.sub(next_verb, text)
    text = _I.sub(subject, text)
    text = re.sub(r"\b[Mm]y\b(?![-/.]\w)|(?<=\b(?:is|of) )mine\b", lambda _: f"{name}'s", text)
    return re.sub(r"(?<![\w./-])me\b(?![-/.]\w)", lambda _: name, text).replace("myself", "themself")


def _capitalised(text: str) -> str:
    """Unless it opens with a name such as iOS or staging.example."""
    return text[0].upper() + text[1:] if re.match(r"[^\W\d_A-Z]+(?:[ ,']|$)", text) else text


def _conjugated(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if verb in _UNCHANGED or verb.endswith("n't") or re.search("[^e]ed$|^agreed$", verb):
        return verb
    if re.search("[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else f"{verb}s"


def _in_other_language(text: str, name: str | None) -> str:
    if _CJK_I.search(text):
        return _CJK_I.sub(lambda found: name or ("用户" if found[0] == "我" else "ユーザー"), text)
    opening = _OPENING.match(text.replace("’", "'"))
    if opening and not _MINE.search(text, opening.end()):
        return f"{name or 'User'} {_OPENINGS[opening[1].lower()]}{text[opening.end() :]}"
    return f"{name or 'User'}: {text}" if opening or _MINE.search(text) else text
