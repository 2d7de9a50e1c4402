"""A made-up ontology of SNOMED CT's size and shape, since SNOMED CT itself is licensed.

As in its OWL release, the syntax is functional, a class has one logical axiom, about a third of them are
definitions by equivalence, attributes sit in role groups, and each class has a label, a preferred term and
often a synonym. Every name is composed from the word lists below. None of it is medical fact.
"""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_ROOTS = """aden angi arteri arthr blephar brachi bronch burs cardi carp cephal cerebr cervic chol chondr col cost
crani cyst dent derm duoden encephal enter femor gastr gingiv gloss hepat ile lacrim laryng lumb lymph mamm mening
my myel nas nephr neur ocul oste ot pancreat patell pelv pharyng phleb pleur pulmon rect ren retin sacr scapul
splen stern tars tend thorac thyr tibi trache tympan ureter uter vertebr""".split()
_PARTS = """artery vein nerve muscle ligament tendon duct gland joint bone cartilage fascia membrane valve wall lobe
canal sinus fossa node plexus septum capsule cortex mucosa sphincter tract bursa foramen nucleus""".split()
_SIDES = """left right upper lower anterior posterior medial lateral deep superficial proximal distal inner outer
first second third accessory common central""".split()
_LESIONS = """abscess adenoma aneurysm atrophy burn calcification carcinoma contusion cyst degeneration dislocation
edema embolism erosion fibrosis fistula fracture granuloma hematoma hemorrhage hernia hypertrophy infarct
inflammation laceration necrosis obstruction perforation polyp rupture sarcoma scar stenosis thrombosis
ulcer""".split()
_COURSES = """acute chronic recurrent congenital traumatic severe mild primary secondary diffuse focal open closed
juvenile progressive partial complete benign malignant atypical""".split()
_ACTIONS = """ablation aspiration biopsy bypass closure dilation drainage endoscopy excision exploration fixation
graft imaging incision injection irrigation ligation reconstruction repair replacement resection suture""".split()
_MANNERS = "open percutaneous laparoscopic emergency elective total partial guided revised staged".split()
_SYLLABLES = "ba cef dex flu ga lo me na pro ra sul ta tri va xi zo cla mi pe ro".split()
_DRUGS = "mycin azole olol pril statin cillin mab dipine oxetine parin".split()
_FORMS = "tablet capsule solution ointment injection spray".split()
_MICROBES = "coccus bacillus monas virus myces plasma".split()

_ATTRIBUTES = {
    "group": "Role group", "site": "Finding site", "morphology": "Associated morphology", "method": "Method",
    "agent": "Causative agent", "target": "Procedure site", "course": "Clinical course", "part": "Part of",
    "ingredient": "Has active ingredient", "modification": "Is modification of",
}  # fmt: skip
# The share of all classes in each branch, in the order in which they are made.
_SHARES = {
    "body structure": 0.11, "organism": 0.10, "substance": 0.09, "product": 0.10, "procedure": 0.20, "disorder": 0.40,
}  # fmt: skip
_FIRST_ID = 100_000


class _Class(NamedTuple):
    id: str
    name: str
    parent: "_Class | None"


def write(path: Path, classes: int = 350_000, seed: int = 0) -> list[str]:
    """Returns the classes' preferred terms."""
    maker = _Maker(seed)
    with path.open("w", encoding="utf-8") as stream:
        stream.writelines(line + "\n" for line in maker.lines(classes))
    return maker.names


class _Maker:
    def __init__(self, seed: int) -> None:
        self.names: list[str] = []
        self._random = random.Random(seed)
        self._pending: list[str] = []
        self._branches: dict[str, list[_Class]] = {}
        self._taken: dict[str, _Class] = {}

    def lines(self, classes: int) -> Iterator[str]:
        yield "Prefix(:=<http://example.org/clinical/>)"
        yield "Prefix(skos:=<http://www.w3.org/2004/02/skos/core#>)"
        yield "Ontology(<http://example.org/clinical>"
        for name, label in _ATTRIBUTES.items():
            yield f'Declaration(ObjectProperty(:{name}))\nAnnotationAssertion(rdfs:label :{name} "{label}"@en)'
        yield "TransitiveObjectProperty(:part)"
        yield "SubObjectPropertyOf(ObjectPropertyChain(:ingredient :modification) :ingredient)"
        for tag, names in (("morphology", _LESIONS), ("qualifier", _COURSES), ("action", _ACTIONS)):
            root = self._add(tag, f"{tag} concept", None, [])
            for name in names:
                self._add(tag, f"{name} {tag}", root, [])
        makers = (
            self._structure,
            self._organism,
            self._substance,
            self._product,
            self._procedure,
            self._disorder,
        )
        end = float(len(self.names))
        left = classes - end
        for (tag, share), make in zip(_SHARES.items(), makers, strict=True):
            self._add(tag, tag, None, [])
            end += share * left
            while len(self.names) < round(end):
                make()
                yield from self._pending
                self._pending.clear()
        yield from (*self._pending, ")")

    def _structure(self) -> None:
        pick, whole = self._random.choice, self._any("body structure")
        name = f"{pick(_ROOTS)}{pick(['al', 'ic', f'o{pick(_ROOTS)}al'])} {pick(_PARTS)}"
        if whole.parent and len(whole.name.split()) < 4 and self._random.random() < 0.7:
            self._add("body structure", f"{pick(_SIDES)} {whole.name}", whole, [])
        else:
            kind = self._any("body structure", 0.1)
            self._add("body structure", name, kind, [_some("part", whole.id)])

    def _organism(self) -> None:
        name = f"{self._word(2)}{self._random.choice(_MICROBES)} {self._word(3)}"
        self._add("organism", name, self._any("organism", 0.2), [])

    def _substance(self) -> None:
        base = [_some("modification", self._any("substance").id)] * (self._random.random() < 0.2)
        self._add("substance", self._word(3) + self._random.choice(_DRUGS), self._any("substance", 0.1), base)

    def _product(self) -> None:
        pick, substance = self._random.choice, self._any("substance")
        name = f"{substance.name} {pick([5, 10, 20, 50, 100, 250])} mg {pick(_FORMS)}"
        self._add("product", name, self._any("product", 0), [_group(ingredient=substance)], defined=0.9)

    def _procedure(self) -> None:
        site, action = self._any("body structure"), self._leaf("action")
        name = f"{action.name.split()[0]} of {site.name}"
        parent = self._taken.get(name) or self._over(site, action, "procedure")
        if name in self._taken:
            name = f"{self._random.choice(_MANNERS)} {name}"
        self._add("procedure", name, parent, [_group(method=action, target=site)], defined=0.4)

    def _disorder(self) -> None:
        site, lesion, chance = self._any("body structure"), self._leaf("morphology"), self._random.random()
        word = lesion.name.split()[0]
        name, groups = f"{word} of {site.name}", [_group(morphology=lesion, site=site)]
        parent = self._add(
            "disorder", name, self._over(site, lesion, "disorder"), groups, f"{site.name} {word}", defined=0.6
        )
        if chance < 0.4:
            course = self._leaf("qualifier")
            self._add(
                "disorder", f"{course.name.split()[0]} {name}", parent, [*groups, _group(course=course)]
            )
        elif chance < 0.6:
            agent = self._any(self._random.choice(["organism", "substance"]))
            caused = [_group(morphology=lesion, site=site, agent=agent)]
            self._add("disorder", f"{name} caused by {agent.name}", parent, caused, defined=0.9)

    def _over(self, site: _Class, kind: _Class, tag: str) -> _Class:
        """The same disorder or procedure at a more general site, if there is one."""
        above = site.parent
        while above and f"{kind.name.split()[0]} of {above.name}" not in self._taken:
            above = above.parent
        return self._taken[f"{kind.name.split()[0]} of {above.name}"] if above else self._any(tag, 0)

    def _add(
        self,
        tag: str,
        name: str,
        parent: _Class | None,
        rest: list[str],
        synonym: str = "",
        defined: float = 0,
    ) -> _Class:
        if name in self._taken:
            return self._taken[name]
        new = self._taken[name] = _Class(f":{_FIRST_ID + len(self.names)}", name, parent)
        self._branches.setdefault(tag, []).append(new)
        self.names.append(name)
        texts = {
            "rdfs:label": f"{name.capitalize()} ({tag})",
            "skos:prefLabel": name,
            "skos:altLabel": synonym,
        }
        self._pending.append(f"Declaration(Class({new.id}))")
        self._pending += [
            f'AnnotationAssertion({key} {new.id} "{text}"@en)' for key, text in texts.items() if text
        ]
        if parent:
            kind = "EquivalentClasses" if self._random.random() < defined else "SubClassOf"
            self._pending.append(f"{kind}({new.id} {_all([parent.id, *rest])})")
        return new

    def _any(self, tag: str, share: float = 1.0) -> _Class:
        """From the first `share` of a branch, which is its more general part."""
        branch = self._branches[tag]
        return branch[self._random.randrange(int(len(branch) * share) or 1)]

    def _leaf(self, tag: str) -> _Class:
        return self._random.choice(self._branches[tag][1:])

    def _word(self, syllables: int) -> str:
        return "".join(self._random.choices(_SYLLABLES, k=syllables))


def _some(attribute: str, filler: str) -> str:
    return f"ObjectSomeValuesFrom(:{attribute} {filler})"


def _all(parts: list[str]) -> str:
    return f"ObjectIntersectionOf({' '.join(parts)})" if len(parts) > 1 else parts[0]


def _group(**values: _Class) -> str:
    return _some("group", _all([_some(attribute, value.id) for attribute, value in values.items()]))
