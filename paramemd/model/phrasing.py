"""The turns of phrase that give a quantity, or say that something has changed or ended. None backtracks far."""

import re

from paramemd.model import lexicon
from paramemd.model.dates import MONTH_PATTERN, WEEKDAYS
from paramemd.model.lexicon import pattern

_THING = r"""(?P<thing>[^,;:()→—–]{2,60}?)"""
_STOP = r"""(?=\s(?:for|to|in|on|at|as|with|and|but|from|by|last|this|now|any\s?more|altogether|entirely|completely)\b
    |\s?[,;:()→—–]|\s-\s|\.?$)"""
MONTH = rf"(?:(?!may\b)(?:{MONTH_PATTERN}))"
WEEKDAY = rf"{lexicon.any_of(WEEKDAYS)}s?\b"

CLAUSE_BREAK = re.compile(
    rf"""(?<=[a-z\d)][.!])\s+(?=[A-Z])|[;；。]\s*
    |(?<!jobs),?\s(?:and|but)\s(?=(?:(?:she|he|they|it|we|now|also|still)\s)*{lexicon.VERB}\b|(?:she|he|they|we|now)\s
        |(?:the|her|his|their|its)\s(?:\w+\s){{1,3}}{lexicon.VERB}\b|(?:joined|moved|relocated|started)\b)""",
    re.VERBOSE,
)
REASON = pattern(r"""
    [,(\s]\s?(?:because|since(?!\s\d)|due\sto|so\sthat|to\savoid|after|following|as\s(?:it|the|she|he))\b.*""")

ENDINGS = [
    pattern(rf"""\b(?:switch|mov|migrat|chang|swapp|went|upgrad)\w*\s(?:[\w-]+\s){{0,4}}?(?:away\s|over\s)?
        (?:from|off)\s{_THING}{_STOP}"""),
    pattern(rf"""\b(?:instead\sof|in\splace\sof|replac(?:es|ed|ing)(?!\s(?:by|with))|swapp(?:ed|ing)(?:\sout)?
        |t(?:ook|akes)\sover\sfrom)\s{_THING}{_STOP}"""),
    pattern(rf"""\b(?:no\slonger(?:\s(?:works|lives)\s(?:at|for|in|on))?|(?:gave|given|giving|gives)\sup(?:\son)?
        |(?:pulled|dropped|backed)\sout\sof|withdr(?:ew|awn)\sfrom
        |stopped|quit|dropp(?:ed|ing)|ditch(?:ed|ing)|abandon(?:ed|ing)|cancell?(?:ed|ing)|scrapp(?:ed|ing)|sold
        |discontinued|shelved|retired|got\srid\sof|removed|uninstalled|disabled|decommissioned|shut\sdown)
        \s(?!(?:to|by|from|in|on|at|as|out)\b){_THING}{_STOP}"""),
    pattern(rf"""(?:^|:\s){_THING}\s(?:(?:is|was|are|were|has\sbeen|have\sbeen|got)\s)?(?:now\s)?
        (?:replaced\s(?:by|with)
        |(?:dropped|cancell?ed|scrapped|discontinued|abandoned|shelved|retired|closed|shut\sdown|deprecated
            |decommissioned|removed|disabled|no\slonger\sused)
            (?=\s?[,;:(→—–]|\s(?:from|for\sgood|in\sfavou?r|and)\b|\s-|\.?$))"""),
]
NOT_DONE = pattern(r"""(?:\b(?:not|never|nearly|almost|against|rejected|no\splans?|consider\w*|suggest\w*|propos\w+
    |tried|(?:want|wish|hope|plan|intend|refuse|threaten)\w*\sto)|n't):?\s(?:\w+\s)?$""")
"""It ends the words before something that has not happened."""
FOR_A_WHILE = pattern(r"""\b(?:if|unless|until|temporarily|(?:on|at)\sweekends
    |(?:working|living)\s.{0,80}\sthis\s(?:morning|afternoon|evening|weekend)
    |for\s\w+\s(?:minute|hour|day|week|weekend|summer|winter)s?)\b""")
"""What holds only for a while, or on a condition, leaves the lasting state as it was."""
HEDGE = pattern(r"\?(?:\W*$|\s[^.]{0,20}confirm)|\b(?:unconfirmed|tbc|i\sthink|not\ssure|maybe|perhaps|probably)\b")
ARROW = pattern(r"(?<![^\s→:])(?P<thing>[^\s→:]+(?:\s[^\s→:]+)??)\s?(?:→|->|=>)\s?(?P<new>[^\s→]+)")
PASSED_OVER = pattern(rf"""
    (?:\b(?:prefer\w*|cho[os]\w+|picked|favou?rs)\s(?!to\b).{{1,60}}?\s(?:over|to|rather\sthan)|,\snot|\srather\sthan)
    \s{_THING}{_STOP}""")
FORMER_VALUE = pattern(r"""\((?:was|previously|formerly|up\sfrom|down\sfrom)\b[^)]{0,200}\)
    |\b(?:up\s|down\s)?from\s[$€£]?\d[^,;]{0,24}?(?=\sto\s|[,;]|\.?$)""")

QUANTITY = pattern(rf"""
    (?P<date>\b\d{{4}}-\d\d(?:-\d\d)?|\b\d\d?(?:st|nd|rd|th|\.)?\s(?:of\s)?(?:{MONTH_PATTERN})\b(?:,?\s\d{{4}})?
        |\bq[1-4]\b(?:\s\d{{4}})?|\b(?:{MONTH}|(?-i:May))\b(?:\s\d\d?(?:st|nd|rd|th)?\b)?(?:,?\s\d{{4}})?
        |\b\d\d?[./]\d\d?[./]\d{{4}}|\d\d?月\d\d?[日号]|\b\d\d?(?:st|nd|rd|th)\b(?=\sof|\.?$))
    |(?P<time>\b\d\d?(?::\d\d)?\s?[ap]m\b|\b\d\d?:\d\d|\bnoon\b|\bmidnight\b)
    |(?P<weekday>\b{WEEKDAY}|\b(?:daily|weekly|fortnightly|monthly|quarterly|hourly)\b)
    |(?P<money>[$€£¥₹]\s?\d[\d,.]*\s?[km]?\b
        |\b\d[\d,.]{{0,20}}\s?[km]?\s?(?:[€元]|(?:euros?|dollars?|pounds?|francs?|kron[ea]r|usd|eur|gbp|chf)\b))
    |(?P<number>(?<![a-z\d_-])[v-]?\d+(?:[.,]\d+)*k?|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve)\b)
""")
NUMBERED_NAME = re.compile(r"\b([A-Z][a-z]+) (\d{1,3})\b(?![.,:]\d)(?=:| (?:is|has|was|uses|runs|costs|now)\b)")
PAST = pattern(r"""\b(?:used\sto|formerly|previously|once\s\w+ed|grew\sup|born|originally|früher|lived|worked
    |was\s(?:an?|based))\b|\bwas\s[$€£]?\d(?!.*\bnow\b)""")
DISLIKE = pattern(r"""\b(?:can(?:'t|not)\s(?:stand|bear)|(?:does|do)(?:\snot|n't)\s(?:like|enjoy|love)
    |no\slonger\s(?:likes|enjoys|loves)|(?:has\s)?(?:gone|went)\soff)\b""")
ALONG = pattern(r"""\sand\s(?:her|his|their)\s\w+(?=\s(?:have\s|now\s)?(?:moved|live|relocated)\b)""")
NO_CHANGE = pattern(r"""(?:\bnot|\bnever|n't)\s(?:yet\s|been\s|be\s)?
    (?:mov|switch|chang|dropp?|replac|cancel|stop|quit|left|leav|giv(?:en?|ing)\sup)""")
DUE_BY = pattern(r"""\b(?:must|should|(?:has|needs|is)\sto)\s(?:be\s)?
    (?:ship|finish|done|ready|deliver|complet|submit|live)\w*\sby\b""")
PUT_OFF = pattern(r"\b(?:postponed|delayed|slipped|pushed)\b")
TAIL = re.compile(r".*\s(?P<preposition>as|at|by|in|on|to|with|via)\s(?P<object>.*)")
