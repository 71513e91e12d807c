"""The text of summary.md: one generated part, and whatever a person wrote around it."""

import re
from collections.abc import Callable, Iterable

from paramemd.model.fact import Fact
from paramemd.model.gist import Gist
from paramemd.model.names import title
from paramemd.model.passage import digest
from paramemd.model.shelf import Shelf
from paramemd.model.text import MASK
from paramemd.model.tiers import Tier

START = "<!-- paramemd:start (generated from facts.json; write your own text outside these marks) -->"
END = "<!-- paramemd:end -->"

_HEADINGS: dict[Tier, str] = {"hot": "## 🔥 Hot (Recent/Frequent)", "warm": "## 🌡️ Warm (Older)"}
_LINKS = "## 🔗 Connected To"
_MARK = re.compile(r"<!-- paramemd:(?:start|end)\b.*-->")
_FURNITURE = re.compile(r"\*(?:Entity created|Last updated|Reason): .*\*|\*\(\+ \d+ older facts? in facts\.json\)\*")
_BULLET = re.compile(r"- (?:📎|📌|🔄) \*\*[^*]*\*\*: ?(.*)")
_LINK = re.compile(r"- (?:areas|projects|resources|archives|inbox|people|companies)/\S.*")


def generated_part(gist: Gist, linked_from: Iterable[str]) -> str:
    lines = [START, f"# {inline(gist.name)}", ""]
    lines += [f"*Entity created: {gist.created or 'unknown'}*", f"*Last updated: {gist.updated or 'unknown'}*"]
    if gist.reason:
        lines.append(f"*Reason: {inline(gist.reason)}*")
    for tier, heading in _HEADINGS.items():
        if facts := gist.in_tier(tier):
            lines += ["", heading, *map(_bullet, facts)]
    if gist.cold:
        lines += ["", f"*(+ {gist.cold} older facts in facts.json)*"]
    if links := {*gist.links, *linked_from}:
        lines += ["", _LINKS, *(f"- {inline(link)}" for link in sorted(links))]
    return "\n".join([*lines, _end(lines[1:]), ""])


def merged(existing: str, generated: str, path: str, facts: Callable[[], Iterable[Fact]]) -> str:
    """`existing` with its generated part replaced. A line that a person put or changed in that part moves below it.

    `facts` gives those that the part can have shown. It is asked only if the part was edited.
    """
    before, inside, after = _split(existing, path)
    added = _hand_written(inside, {form for fact in facts() for form in _forms(fact)}) if inside else ""
    return "\n".join(filter(None, [before.rstrip() and before.rstrip() + "\n", generated, added, after.lstrip("\n")]))


def hand_written(existing: str, shelf: Shelf) -> str:
    """All that a person wrote in a summary."""
    return merged(existing, "", shelf.path, shelf.facts.values).strip()


def _end(inside: list[str]) -> str:
    """The digest shows that nobody has edited the part."""
    return END.replace("-->", f"{digest(*inside)[:8]} -->")


def _forms(fact: Fact) -> tuple[str, str]:
    """The para-memory scripts escape nothing."""
    return inline(fact.text), fact.text.strip()


def _split(text: str, path: str) -> tuple[str, list[str], str]:
    lines = text.split("\n")
    marks = {number for number, line in enumerate(lines) if "<!--" in line and _MARK.fullmatch(line.strip())}
    if marks:
        first, last = min(marks), max(marks) + 1 if len(marks) > 1 else len(lines)
        inside = [lines[number] for number in range(first, last) if number not in marks]
        inside = [] if lines[last - 1].strip() == _end(inside) else inside
        # Our title is the line after the mark, whatever the entity was called then.
        return (
            "\n".join(lines[:first]),
            inside[1:] if inside[:1] and inside[0][:2] == "# " else inside,
            "\n".join(lines[last:]),
        )
    # The para-memory scripts leave no marks. Only their layout shows what they wrote.
    if any(line.startswith("*Entity created: ") for line in lines):
        return "", [line for line in lines if line != f"# {title(path.rpartition('/')[2])}"], ""
    return text, [], ""


def _hand_written(lines: list[str], texts: set[str]) -> str:
    kept = []
    in_links = False
    for line in lines:
        bare = line.rstrip()
        if bare.startswith("#"):
            in_links = bare == _LINKS
        frame = bare in (*_HEADINGS.values(), _LINKS) or _FURNITURE.fullmatch(bare)
        fact = (bullet := _BULLET.fullmatch(bare)) and (bullet[1] in texts or MASK in bare)
        if not (frame or fact or (in_links and _LINK.fullmatch(bare))):
            kept.append(line)
    text = "\n".join(kept).strip("\n")
    return f"{text}\n" if text.strip() else ""


def _bullet(fact: Fact) -> str:
    icon = "📌" if fact.category == "milestone" else "📎"
    return f"- {icon} **{inline(fact.category).replace('*', '')}**: {inline(fact.text)}"


def inline(text: str) -> str:
    """On one line and with no live HTML, so that a fact cannot end the generated part or hide what follows."""
    text = " ".join(text.split())
    return re.sub(r"<(?=[A-Za-z!/?])", r"\\<", text) if "<" in text else text
