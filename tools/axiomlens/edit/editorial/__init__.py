"""The editorial faults that a change would newly bring in. Those that the project has already don't count."""

from collections.abc import Sequence

from axiomlens.edit.editorial import duplicates, obsolescence, skos, vocabulary
from axiomlens.edit.editorial.proposal import Proposal
from axiomlens.edit.plan import ChangePlan
from axiomlens.owl.ontology import Ontology

_MOST_OF_A_KIND = 10
_CHECKS = (
    duplicates.ids_in_use,
    duplicates.second_values,
    duplicates.duplicate_labels,
    obsolescence.obsolete_uses,
    obsolescence.incomplete_obsoletions,
    vocabulary.misspelt_properties,
    vocabulary.undeclared_subsets,
    vocabulary.control_characters,
    vocabulary.invalid_iris,
    skos.integrity,
)


def faults(plan: ChangePlan, roots: Sequence[Ontology]) -> list[str]:
    """The editorial reasons to refuse a change. Each ends the sentence "It is refused because ...".

    `roots` are the ontologies that hold a touched file, as they are before the change. The plan's scope has them.
    """
    proposal, reasons = Proposal(plan, roots), []
    for check in _CHECKS:
        found = list(dict.fromkeys(check(proposal)))
        reasons += found[:_MOST_OF_A_KIND]
        if len(found) > _MOST_OF_A_KIND:
            reasons.append(f"it has {len(found) - _MOST_OF_A_KIND} more faults like the last")
    return reasons
