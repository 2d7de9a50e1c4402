"""Comments that repeat an entity's name or label: the banner above its text, or a remark beside a mention of it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.document import Patch
from axiomlens.owl.formats.common.splice import Splice, blank_start, line_after, line_start, splice_bytes
from axiomlens.owl.model import well_known

LABELS = (well_known.LABEL, well_known.PREF_LABEL)

# Each matches up to the end of the next comment, and has the comment's text as group 1.
HASH_COMMENT = re.compile(rb'(?:[^"<#]++|"(?:[^"\\]++|\\.)*+"|<[^<>\r\n]*+>|<)*+#([^\r\n]*+)', re.S)
XML_COMMENT = re.compile(rb"(?:[^<]++|<!\[CDATA\[.*?\]\]>|<(?!!--))*+<!--(.*?)-->", re.S)

_COMMENT_LINE = re.compile(r"\s*(?:#(.*)|<!--(.*)-->)")
_OPENING = r"[\s#]*+(?:[A-Z][A-Za-z ]*+: ++)?"
# The ways that a comment names an entity: `Class: name (label)`, `name - label`, `Class: 'label'` and `label`.
_FORMS = [
    re.compile(pattern + r"\s*")
    for pattern in (
        _OPENING + r"(?P<name>\S++)(?: ++\((?P<label>.*)\))?",
        _OPENING + r"""(?:(?P<name>\S++) ++(?:[-:!] )?)(?P<quote>['"]?)(?P<label>.*\S)(?P=quote)""",
        _OPENING + r"""(?P<name>)(?P<quote>['"]?)(?P<label>.*\S)(?P=quote)""",
        r"[\s#]*+(?P<name>)(?P<label>.*\S)",
    )
]
_LONGEST = 1000  # Characters in a comment that may be a banner, and in the text beside it that is searched.


class Labels:
    """The labels of entities before and after a patch. `changes` has both for each IRI whose label changes."""

    def __init__(self, patch: Patch) -> None:
        self._patch = patch
        self._added, removed = labels_in(patch.add), labels_in(patch.remove)
        self.changes: dict[str, tuple[str | None, str | None]] = {
            iri: (removed.get(iri), self.after(iri)) for iri in self._added | removed
        }
        self.changes.update(patch.renamed)

    def before(self, iri: str) -> str | None:
        return self.changes[iri][0] if iri in self.changes else self.after(iri)

    def after(self, iri: str) -> str | None:
        label = self._patch.renamed[iri][1] if iri in self._patch.renamed else self._patch.label_of(iri)
        return " ".join((label or self._added.get(iri, "")).split()) or None

    def renames(self) -> dict[str, tuple[str, str]]:
        return {iri: (old, new) for iri, (old, new) in self.changes.items() if old and new and old != new}


class Banner(NamedTuple):
    """A comment on a line of its own that says only which entity follows."""

    start: int
    text: str
    name: tuple[int, int]  # Where in `text` the entity's name stands. The span is empty if it has none.
    label: tuple[int, int]

    def rewritten(self, name: str, label: str) -> str:
        """The banner of another entity, in the same form."""
        text = self.text
        for (start, end), new in sorted([(self.name, name), (self.label, label)], reverse=True):
            text = (
                text[:start] + comment_text(new, text.endswith("-->")) + text[end:] if end > start else text
            )
        return text


def banner_above(content: str | bytes, position: int, iri: str, label: str | None) -> Banner | None:
    """The banner of the entity whose text starts at `position`."""
    end = blank_start(content, position)
    near = content[max(end - _LONGEST, 0) : end]
    line = near[line_start(near, len(near)) :].lstrip()
    text = line if isinstance(line, str) else line.decode(errors="replace")
    if comment := _COMMENT_LINE.fullmatch(text):
        for form in _FORMS:
            found = form.fullmatch(text, *comment.span(comment.lastindex or 0))
            is_named = found and found["name"] and _mentions(found["name"], iri)
            if found and (is_named or not found["name"]):
                has_label = label is not None and found["label"] == label
                if has_label or (is_named and form is _FORMS[0]):
                    return Banner(end - len(line), text, found.span("name"), found.span("label"))
    return None


def follow_renames(utf8: bytes, comment: re.Pattern[bytes], renames: Mapping[str, tuple[str, str]]) -> bytes:
    """Put the new label in each comment that repeats the old one, beside or above a mention of the entity."""
    renamed = defaultdict(list)
    for iri, (old, new) in renames.items():
        renamed[" ".join(old.split())].append(
            (iri, comment_text(" ".join(new.split()), comment is XML_COMMENT))
        )
    splices, position = [], 0
    while renamed and (found := comment.match(utf8, position)):
        position = found.end()
        text = found[1][:_LONGEST].decode(errors="replace")
        for form in (each for each in _forms_of(text) if each["label"] in renamed):
            context = form["name"] or _text_beside(utf8, found)
            if labels := [new for iri, new in renamed[form["label"]] if _mentions(context, iri)]:
                start, end = (found.start(1) + len(text[:at].encode()) for at in form.span("label"))
                splices.append(Splice(start, end, labels[0]))
                break
    return splice_bytes(utf8, splices) if splices else utf8


def _forms_of(text: str) -> Iterator[re.Match[str]]:
    return filter(None, (form.fullmatch(text) for form in _FORMS))


def _text_beside(utf8: bytes, comment: re.Match[bytes]) -> str:
    """What stands before the comment on its line or, if nothing does, the two lines of text below it."""
    before = utf8[max(comment.start(1) - _LONGEST, 0) : comment.start(1)]
    text = before[line_start(before, len(before)) :].removesuffix(b"<!--").removesuffix(b"#")
    if not text.strip():
        below = utf8[comment.end() : comment.end() + _LONGEST].lstrip()
        text = below[: line_after(below, line_after(below, 0))]
    return text.decode(errors="replace")


def _mentions(text: str, iri: str) -> bool:
    """Whether the text has the IRI's last word, as every way to abbreviate the IRI does."""
    return any(word in re.findall(r"[^\W_]+", text) for word in re.findall(r"[^\W_]+", iri)[-1:])


def comment_text(text: str, in_xml: bool) -> str:
    """Text that can't end a comment or break the file."""
    text = "".join(character if character.isprintable() else " " for character in text)
    return re.sub("-(?=-|$)", "- ", text) if in_xml else text


def labels_in(statements: Sequence[m.Statement]) -> dict[str, str]:
    """The first label of each IRI, an English or untagged one before any other."""
    labels = [
        (axiom.value.language.partition("-")[0] not in ("", "en"), axiom.subject, axiom.value.lexical)
        for axiom in m.annotation_assertions(statements)
        if axiom.property.iri in LABELS
        if isinstance(axiom.subject, str) and isinstance(axiom.value, m.Literal)
    ]
    return {iri: text for _, iri, text in sorted(labels, key=lambda label: label[0])[::-1]}
