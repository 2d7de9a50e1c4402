"""The annotator as a spaCy pipeline component: `nlp.add_pipe("axiomlens", config={"ontology": PATH})`."""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup


@Language.factory("axiomlens", default_config={"under": [], "spans_key": "axiomlens"}, assigns=["doc.spans"])
def annotator_component(
    nlp: Language, name: str, ontology: str, under: list[str], spans_key: str
) -> Callable[[Doc], Doc]:
    """Each mention becomes a span in `doc.spans[spans_key]`, with the concept's label and its id as `kb_id_`.

    Their scores are in the group's `attrs["scores"]`, where spaCy's own span categorizer puts them.
    """
    from axiomlens.operations import workspace
    from axiomlens.operations.mentions import Annotator

    annotator = Annotator(workspace.get(ontology), under)

    def annotate(doc: Doc) -> Doc:
        spans, scores = [], []
        for each in annotator.mentions(doc.text):
            if span := doc.char_span(
                each.start, each.end, each.label, each.id or each.iri, alignment_mode="expand"
            ):
                spans.append(span)
                scores.append(each.score)
        doc.spans[spans_key] = SpanGroup(doc, name=spans_key, spans=spans, attrs={"scores": scores})
        return doc

    return annotate
