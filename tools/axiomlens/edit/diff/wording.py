"""An edit of a comparison in words, with labels in place of its ids."""

from collections.abc import Callable

from axiomlens.edit.diff.edits import DiffEdit
from axiomlens.edit.header import is_of_header
from axiomlens.owl import model as m
from axiomlens.owl.formats.manchester.render import quote_name, render
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.names.conventions import conventions
from axiomlens.owl.ontology import Ontology


class EditWording:
    """`quoted` marks off each text that comes from the ontology."""

    def __init__(self, before: Ontology, after: Ontology, quoted: Callable[[str], str]) -> None:
        self._before, self._after, self._quoted = before.vocabulary, after.vocabulary, quoted
        self._style = conventions(before)

    def subject(self, step: DiffEdit) -> str:
        """The concept that the edit is about, with its id. Empty for the ontology itself and for general axioms."""
        edit, effect = step
        if edit.action in ("add", "remove"):
            iri = [*effect.added, *effect.removed][0].subject
        else:
            iri = self._iri(edit.id if edit.action in ("create", "change_id") else edit.concept)
        if not iri or all(is_of_header(each.statement) for side in effect for each in side):
            return ""
        short = self._after.curie(iri)
        return self._quoted(self._label(iri)) + (f" ({self._quoted(short)})" if short else "")

    def predicate(self, step: DiffEdit) -> str:
        """What happens to the subject."""
        edit, effect = step
        text, old, quoted = edit.text, edit.old, self._quoted
        target = edit.target and self._name(edit.target)
        if edit.action in ("rename", "define") and effect.removed and not old:
            old = effect.removed[0].text
        xrefs = f"the references {quoted(', '.join(edit.xrefs))}" if edit.xrefs else "no references"
        cited = "" if edit.xrefs is None else f" with {xrefs}"
        if edit.xrefs is not None and effect.removed:
            earlier = self._style.references_of(effect.removed[0].statement)
            cited += f" in place of {quoted(', '.join(earlier))}" if earlier else ""
        match edit.action:
            case "create":
                parts = ["new", target and f"under {target}", text and f"defined as {quoted(text)}{cited}"]
                return ", ".join(filter(None, parts))
            case "move":
                return f"moved from {self._name(old)} to {target}" if old else f"put under {target}"
            case "obsolete":
                return "made obsolete" + (f", and replaced by {target}" if target else "")
            case "merge":
                return f"merged into {target}"
            case "delete":
                return "deleted"
            case "change_id":
                return f"id changed from {quoted(edit.concept or '')} to {quoted(edit.id or '')}"
            case "start":
                return f"started as {quoted(edit.id or '')}"
            case "add" | "remove":
                listed = "; ".join(
                    quoted(self._statement(each.statement)) for side in effect for each in side
                )
                return f"{'added' if edit.action == 'add' else 'removed'} {listed}"
        noun = self._noun(step)
        if text and old and text != old:
            return f"{noun} changed from {quoted(old)} to {quoted(text)}{cited}"
        if old and (text or edit.xrefs is not None):
            return f"{noun} {quoted(old)} restated{cited}"
        return f"{noun} {quoted(text)} added{cited}" if text else f"{noun} {quoted(old or '')} removed"

    def _noun(self, step: DiffEdit) -> str:
        edit = step.edit
        if edit.action == "annotate" and edit.property:
            return self._name(edit.property) if ":" in edit.property else edit.property
        nouns = {"rename": "label", "define": "definition"}
        return " ".join(filter(None, [edit.scope, nouns.get(edit.action, edit.action)]))

    def _statement(self, statement: m.Statement) -> str:
        notes = (
            f"{{{self._label(each.property.iri)}: {self._after.value_text(each.value)}}}"
            for each in ordered(m.annotations_of(statement))
        )
        return " ".join([self._rendered(m.bare(statement)), *notes])

    def _rendered(self, node: m.Node) -> str:
        def name(entity: m.Entity) -> str:
            short = is_builtin(entity.iri) and self._after.curie(entity.iri)
            return short or quote_name(self._label(entity.iri))

        return render(node, name)

    def _iri(self, name: str | None) -> str:
        return (self._before.expand_curie(name) or name) if name else ""

    def _name(self, name: str) -> str:
        return self._quoted(self._label(self._iri(name)))

    def _label(self, iri: str) -> str:
        return self._after.labels.get(iri) or self._before.label(iri)
