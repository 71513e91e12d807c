"""The words that give a statement its shape. Mostly English: other languages are compared by their terms."""

import re
from collections.abc import Iterable
from functools import lru_cache

import Stemmer

_STEMMER = Stemmer.Stemmer("english", 0)


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    return str(_STEMMER.stemWord(word))


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


def any_of(choices: Iterable[str]) -> str:
    """As part of a pattern. The longest come first, so that "grandfather" is not matched as far as "grand"."""
    return f"(?:{'|'.join(sorted(choices, key=lambda choice: (-len(choice), choice)))})"


def pattern(text: str) -> re.Pattern[str]:
    """For a turn of phrase in any letter case, laid out over several lines."""
    return re.compile(text, re.IGNORECASE | re.VERBOSE)


COUNTS = dict(zip("one two three four five six seven eight nine ten".split(), range(1, 11), strict=True))  # noqa: SIM905

NAME_PARTICLE = "van de[rn]|de la|van|von|de|da|di|del|dos|bin|al|ter"

FUNCTION_WORDS = words("""
    a an the this that these those and or but so as at by for from in into of off on onto out over per through to up
    via with within about than then there here it its he she they we i you his her hers their our my your him them me
    is are was were be been being am has have had having do does did will would shall can could should must s
    also too very really just still already currently now again back quite all any every each some both which who when
    der die das ein eine einen und ist sind im mit von zu nach bei auf fur el la los las un una y es en de del con por
    para le les des et du au il lo gli di da che o os um uma em com het een van met и в на с по
""")

NEGATIONS = words("""
    not no never neither nor without cannot nobody nothing nicht kein keine keinen nie non pas jamais nao nunca niet
    geen ei inte ikke не нет никогда 不 没 别 未 無 안 못
""")

CROSSES = "❌❎✗✘🚫⛔👎"
"""Pictures that say no."""

OPPOSITES = [
    pair.split("/") for pair in words("before/after over/under above/below more/less most/least on/off in/out up/down")
]
"""Small words that turn a statement round."""

CHANGE_WORDS = stems("""
    now new instead changed moved slipped pushed postponed delayed rescheduled shifted brought extended shortened cut
    raised increased reduced lowered bumped updated revised switched swapped replaced became renamed migrated upgraded
    downgraded rose grew fell went dropped doubled halved reverted back again henceforth actually correction forward
    jetzt neu verschoben geandert ahora nuevo maintenant desormais ora adesso agora nu теперь перенесен
""")

FILLER_WORDS = stems("""
    current date day time total official confirmed set planned scheduled says said mentioned told noted note go going
    use using run goes get got make take keep big huge great lot much truly definitely person down
""")
"""They add nothing that tells one statement from another."""

SYNONYMS = {
    stem(word): group.split()[0]
    for group in (
        "like likes loves enjoys adores fan fond keen",
        "dislike dislikes hates detests loathes despises",
        "prefer prefers favours favors rather preference",
        "live lives resides based home",
        "work works employed job employer profession occupation",
        "deadline due",
        "launch release golive",
        "price costs pricing charges rate fee",
        "allergic allergy",
        "speak speaks fluent",
        "own owns",
        "lead leads led",
        "choose chose chosen picked selected decided opted",
        "child children kids",
        "office headquarters headquartered hq",
        "want wants wishes asks asked requested",
        "vegetarian veggie",
    )
    for word in group.split()
}

RELATIVES = words("""
    mother mum mom father dad parent parents brother sister sibling son daughter child children kid kids wife husband
    partner spouse girlfriend boyfriend fiance fiancee cousin aunt uncle niece nephew grandmother grandma grandfather
    grandpa grandson granddaughter friend neighbour neighbor flatmate roommate colleague coworker boss manager assistant
    mentor landlord landlady tenant client cofounder co-founder doctor dentist therapist accountant lawyer teacher tutor
    coach trainer physio physiotherapist nanny cleaner vet ex family dog cat in-law godson goddaughter stepson twin
""")

ROLES = words("""
    engineer developer designer manager director lead head chief officer president ceo cto cfo coo vp founder partner
    analyst scientist researcher architect consultant associate assistant intern trainee apprentice nurse doctor surgeon
    teacher lecturer professor principal chef cook editor writer producer coordinator administrator supervisor
    technician specialist accountant lawyer solicitor pharmacist therapist clerk buyer foreman captain recruiter
    curator
""")

VERBS = words("""
    is are was were has have had does did will must should can can't cannot won't doesn't don't isn't aren't didn't
    lives works likes loves hates dislikes prefers enjoys wants needs uses runs speaks plays owns keeps takes goes
    teaches studies manages leads handles drinks eats sells makes offers gives charges costs pays stores hosts starts
    opens closes ends meets happens launches ships expires renews listens supports requires serves covers includes
    left quit sold bought became took got went gave made chose won lost met ran built wrote broke grew fell rose cut
    spent began sent paid found said told go drives
    ist sind hat wohnt lebt arbeitet mag liebt vive trabaja tiene es est habite travaille aime ha abita lavora mora
    trabalha tem woont werkt heeft
""")
"""Common finite verbs. Others are known by their ending."""
VERB = any_of(VERBS)

IRREGULAR_PASTS = words("""
    ate became began bit blew bought broke brought built came caught chose cut dreamt drank drew drove dug fed fell felt
    flew forgave forgot fought found froze gave got grew heard held hid hung hurt kept knew learnt led left lent lost
    made meant met paid put quit ran rang rode said sang sat saw sent shook shot slept sold sought spent spoke spun
    stole stood struck swam swept swore taught thought threw told took tore understood went withdrew woke won wore wrote
""")

SINGLE_VALUED = stems("""
    database db host hosting provider model timezone zone name email phone number address domain url owner lead manager
    ceo cto contact venue location supplier vendor contractor builder theme colour color font framework stack backend
    frontend platform editor browser laptop car bank plan tier version port branch repo repository path folder channel
    voice license licence region currency title role office employer status server budget deadline price rent schedule
    favourite favorite default primary main preferred
""")
"""Things of which one has one at a time."""

SINGLE_OBJECT = stems("report lead manage host own bank supply maintain")
"""Verbs whose new object, as in "is now led by", takes the old one's place."""

RIVALS = [stems("vegetarian vegan pescatarian"), stems("single engaged married divorced widowed")]
"""States that rule each other out."""

LIST_LABELS = stems("""
    decision lesson rule note fact insight learning takeaway idea goal preference result outcome fix issue problem todo
    update summary context feedback important key point reminder correction milestone feature allergy hobby change
    what
""")
"""Labels that head one of many statements, so two lines under the same one do not compete."""
