"""New frames, sections and names, laid out and spelled as an existing Manchester file has them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from axiomlens.owl import model as m
from axiomlens.owl.formats.manchester import keywords as k
from axiomlens.owl.formats.manchester.clauses import ManchesterRenderer
from axiomlens.owl.formats.manchester.frames import Frame, FrameSection
from axiomlens.owl.formats.manchester.names import short_name
from axiomlens.owl.formats.manchester.reader import ManchesterReader
from axiomlens.owl.model.iris import STANDARD_PREFIXES, Prefixes
from axiomlens.runtime.iterables import Interned, commonest, spaced_sample

_SAMPLE = 2000  # The frames that the style is learnt from.


class ManchesterStyle:
    """Writes new text as the file would. A lead is the white space before a frame, a section or an item."""

    def __init__(self, file: ManchesterReader, frames: Sequence[Frame]) -> None:
        self.text = file.text
        self.spellings = file.spellings
        self.prefixes = self._prefixes(Prefixes(STANDARD_PREFIXES | file.prefixes))
        self.renderer = ManchesterRenderer(self._name)
        self._first_leads = Interned(self._first_lead)
        # For want of an example. An empty file gets Protégé's.
        self.item_indent = " " if frames else "\n        "
        sample = spaced_sample(frames, _SAMPLE)
        self.sections = [section for frame in sample for section in frame.sections if section.items]
        self.frame_lead = self._usual_lead((frame.start for frame in sample[1:] if frame.sections), "\n\n")
        self.section_lead = self._usual_lead((section.start for section in self.sections), "\n    ")

    def frame(self, subject: m.Node, sections: Mapping[str, list[str]], banner: str = "") -> str:
        lead = f"\n\n{banner}\n" if banner else self.frame_lead
        keyword = k.FRAME_OF[type(subject) if isinstance(subject, m.Entity) else m.NamedIndividual]
        body = (self.section(each, sections[each]) for each in sorted(sections, key=k.SECTION_ORDER.index))
        return f"{lead}{keyword} {self.renderer.text(subject)}{''.join(body)}"

    def section(self, keyword: str, items: list[str]) -> str:
        if keyword in k.ONE_ITEM and len(items) > 1:
            return "".join(self.section(keyword, [each]) for each in items)
        first = self._first_leads[keyword, len(items) > 1]
        lead = first if "\n" in first else " "
        return self.section_lead + keyword + first + f",{lead}".join(items)

    def item_lead(self, section: FrameSection) -> str:
        """What goes before one more item."""
        plain = [each for each in section.items if not isinstance(each.node, m.Annotated)] or section.items
        lead = self._lead(plain[-1].start)
        return lead[lead.rindex("\n") :] if "\n" in lead else " "

    def _first_lead(self, key: tuple[str, bool]) -> str:
        """What goes before the first item of a section with this keyword, and with several items or one."""
        alike = [section for section in self.sections if (len(section.items) > 1) == key[1]]
        alike = [section for section in alike if section.keyword == key[0]] or alike or self.sections
        return self._usual_lead((section.items[0].start for section in alike), self.item_indent)

    def _name(self, entity: m.Entity) -> str:
        """An entity as its frame spells it, since the OWL API knows it by no other spelling."""
        return self.spellings.get(entity) or short_name(entity, self.prefixes)

    def _prefixes(self, prefixes: Prefixes) -> Prefixes:
        """The prefixes, less any whose entities mostly have their frames under a full IRI."""
        votes: Counter[str] = Counter()
        for entity, spelling in self.spellings.items():
            for name, _ in prefixes.splits(entity.iri):
                votes[name] += -1 if spelling[0] == "<" else 1
        return Prefixes({name: namespace for name, namespace in prefixes.items() if votes[name] >= 0})

    def _lead(self, position: int) -> str:
        before = self.text[max(position - 200, 0) : position]
        return before[len(before.rstrip()) :].replace("\r\n", "\n")

    def _usual_lead(self, positions: Iterable[int], default: str) -> str:
        return commonest(filter(None, map(self._lead, positions)), default)
