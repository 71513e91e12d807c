"""The owner's and the agent's names, from USER.md and IDENTITY.md."""

import re
from pathlib import Path

from paramemd.model import lexicon
from paramemd.model.profile import Profile
from paramemd.model.text import fold

MOST_BYTES = 64_000
"""Names stand near the top, so the rest of a longer file is not read."""

_LABELS = re.compile(
    r"""(?:(?:full|first|real|preferred|display|user|owner|agent|my|your|their)(?:'s)?\s)?(?:nick)?names?
    |what\sto\scall\s\w+|call\s(?:me|them|him|her)|goes\sby|known\sas|alias(?:es)?|aka|preferred\saddress|address\sas
    |vorname|rufname|spitzname|anrede|nombre|apodo|como\sllamarl[eoa]|nome|apelido|como\schamar|nom|prenom|surnom|naam
    |nimi|namn|navn|ten|имя|обращение|как\s(?:обращаться|называть)|姓名|名字|名称|称呼|昵称|名前|呼び方|이름|호칭""",
    re.VERBOSE,
)
_FIELD = re.compile(r"[\s>|+-]*(?:\d+\.\s)?([^:：|]{1,30})[:：|](.*)")
_INTRODUCTION = re.compile(
    r"\b(?i:my name is|(?:user|human|owner)(?:'s name)? is|(?:their|his|her) name is|i am|i'm"
    r"|call (?:me|him|her|them)|goes by)"
    r" ([^\W\da-z_][\w'-]+(?: [^\W\da-z_][\w'-]+){0,2})"
)
_TITLE = re.compile(r"#+ (?:\w+\.md\W+)?(?:(?i:about|user|user profile|profile|identity)\W+)?(.+)")
_HINT = re.compile(r"[*_]\([^)]*\)[*_]|\[[^\]]*\](?!\()|<[^>]*>|\{[^}]*\}+|\]\([^)]*\)")
_BETWEEN_NAMES = re.compile(r"[/,;()（）、，\"“”«»|]| (?:or|aka|oder|ou|o|или) ")
_REMARK = re.compile(r" [-–—] |[—。]|(?<=\w{4})\. ")
_NO_NAMES = lexicon.words("""
    tbd tba todo unknown none n na optional not your you their my the a an who about user human owner assistant agent ai
    name identity profile quick reference context notes basics overview boss sir master value he she they du sie
    你 您 用户 主人 老板 待定 未知 ты вы
""")
_PARTICLE = re.compile(rf"(?<!\S)(?:{lexicon.NAME_PARTICLE}) ")


def read_profile(workspace: Path) -> Profile:
    """A file that is missing, unreadable or still the template gives no names."""
    files = {file.name.lower(): file for file in sorted(workspace.glob("*.[mM][dD]"), reverse=True)}
    owner, agent = (_names(_text(files[name])) if name in files else () for name in ("user.md", "identity.md"))
    return Profile(owner, tuple(name for name in agent if name not in owner))


def _text(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            return stream.read(MOST_BYTES).decode("utf-8-sig", errors="replace")
    except OSError:
        return ""


def _names(text: str) -> tuple[str, ...]:
    lines = [re.sub(r"[*`]|\b_+|_+\b", "", _HINT.sub("", line[:300])).strip() for line in text.splitlines()]
    found = _from_fields(lines)
    if not found and (introduction := _INTRODUCTION.search("\n".join(lines))):
        found = _split(introduction[1])
    if not found and (title := _TITLE.match(next(filter(None, lines), ""))):
        found = _split(title[1])
    first_names = [name.split()[0] for name in found if " " in name and len(name.split()[0].strip(".")) > 2]
    return tuple(sorted(dict.fromkeys(found + first_names), key=lambda name: -len(name.split())))


def _from_fields(lines: list[str]) -> list[str]:
    found: list[str] = []
    labels = set()
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        # What follows the owner's own section, or a second "Name:", is about family and colleagues.
        if line.startswith("#") and found:
            break
        field = _FIELD.match(line.lstrip("# ") + ":" * line.startswith("#"))
        if field and _LABELS.fullmatch(label := fold(field[1]).strip()):
            if label in labels and found:
                break
            labels.add(label)
            value = field[2].strip(" |:")
            found += _split(value or ("" if _FIELD.match(following) else following))
    return found


def _split(value: str) -> list[str]:
    parts = [re.sub(r"^\W+|\W+$", "", part) for part in _BETWEEN_NAMES.split(_REMARK.split(value)[0])]
    # Only the first can be in lower case: later ones are remarks such as "(informal)".
    return [part for at, part in enumerate(parts) if _is_name(part.title() if at == 0 and " " not in part else part)]


def _is_name(text: str) -> bool:
    words = _PARTICLE.sub("", text).split()
    if not (0 < len(words) <= 4 and 1 < len(text) <= 40) or fold(words[0]) in _NO_NAMES or text.lower().endswith(".md"):
        return False
    return all(word[0].isalpha() and not word[0].islower() for word in words[: 1 if text[-1].isdigit() else 4])
