"""The edits that take items out of one frame and put others in."""

import re
from collections.abc import Iterator, Mapping, Set
from itertools import pairwise

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.constructors import Located
from axiomlens.owl.formats.common.lexical import GAP, past_comment
from axiomlens.owl.formats.common.splice import Splice, blank_start, insertion
from axiomlens.owl.formats.manchester import keywords as k
from axiomlens.owl.formats.manchester.frames import Frame, FrameSection
from axiomlens.owl.formats.manchester.style import ManchesterStyle

_COMMA = re.compile(rf"{GAP}(,(?:[ \t]++(?!#))?)")


def frame_edits(
    frame: Frame, gone: Set[m.Node], additions: Mapping[str, list[str]], style: ManchesterStyle
) -> Iterator[Splice]:
    """Remove from a frame what is `gone`, and write the new items that `additions` has for each section."""
    pending = {keyword: list(items) for keyword, items in additions.items()}
    anchors = [(-1, frame.heading_end)]
    for section in frame.sections:
        doomed = [each for each in section.items if each.node in gone]
        waiting = pending.get(section.keyword, [])
        room = len(waiting) if section.items and section.keyword not in k.ONE_ITEM else len(doomed)
        new, waiting[:] = waiting[:room], waiting[room:]
        yield from _section_edits(section, doomed, new, style)
        if new or len(doomed) < len(section.items):
            anchors.append((k.SECTION_ORDER.index(section.keyword), section.end))
    for position, keyword in enumerate(k.SECTION_ORDER if pending else ()):
        if items := pending.get(keyword):
            end = max(end for order, end in anchors if order <= position)
            yield insertion(past_comment(style.text, end), style.section(keyword, items))


def _section_edits(
    section: FrameSection, doomed: list[Located], new: list[str], style: ManchesterStyle
) -> Iterator[Splice]:
    """The edits to one section. New items first take the places of the removed ones."""
    yield from (Splice(old.start, old.end, text) for old, text in zip(doomed, new, strict=False))
    if len(doomed) > len(new):
        yield from _removals(style.text, section, set(doomed[len(new) :]))
    elif more := new[len(doomed) :]:
        lead = style.item_lead(section)
        position = past_comment(style.text, section.end) if "\n" in lead else section.end
        yield insertion(section.end, ",")
        yield insertion(position, lead + f",{lead}".join(more))


def _removals(text: str, section: FrameSection, doomed: Set[Located]) -> Iterator[Splice]:
    kept = [each for each in section.items if each not in doomed]
    if not kept:
        keyword_end = section.start + len(section.keyword)
        spans = [(section.start, keyword_end), *((each.start, each.end) for each in section.items)]
        if not any("#" in text[end:start] for (_, end), (start, _) in pairwise(spans)):
            yield removal(text, section.start, section.end)
            return
        yield removal(text, section.start, keyword_end)  # Part by part, so that the comments stay.
    for each in section.items:
        comma = _COMMA.match(text, each.end)
        is_adjacent = comma and not text[each.end : comma.start(1)].strip(" \t")
        if each in doomed:
            yield removal(text, each.start, comma.end() if comma and is_adjacent else each.end)
        if comma and (not is_adjacent if each in doomed else each is kept[-1]):
            yield Splice(*comma.span(1))


def removal(text: str, start: int, end: int) -> Splice:
    """Remove a span. One that ends its line goes with the white space before it, and so with any empty line."""
    line_end = past_comment(text, end)
    if text[end:line_end].strip() or text[line_end : line_end + 1] not in "\r\n":
        return Splice(start, end)
    before = blank_start(text, start)
    return Splice(past_comment(text, before) if "\n" in text[before:start] else before, line_end)
