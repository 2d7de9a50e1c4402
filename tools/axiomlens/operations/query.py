"""The `query_ontology` operation."""

from functools import partial
from typing import Annotated

from pydantic import Field

from axiomlens.errors import AxiomlensError
from axiomlens.operations import workspace
from axiomlens.operations.arguments import FilePath, Offset, OntologyPath, Overwrite, Text
from axiomlens.operations.locating import ontology_file
from axiomlens.operations.operation import operation
from axiomlens.operations.results import Result, Sometimes
from axiomlens.operations.tables import table_path, write_table
from axiomlens.operations.views import caveats
from axiomlens.runtime.messages import clipped

_MOST_ABSENT = 5
_LONGEST_CELL = 20_000  # Characters. GROUP_CONCAT can put a whole ontology into one.


class QueryAnswer(Result):
    paged = ("rows",)

    answer: Sometimes[bool] = None
    columns: Sometimes[list[str]] = None
    rows: Sometimes[list[list[str | int | float | bool | None]]] = None
    output: Sometimes[str] = None


@operation("query", read_only=False, destructive=True)
def query_ontology(
    ontology: OntologyPath,
    sparql: Text,
    inferred: Annotated[bool, Field(description="Add inferred parents and types")] = False,
    output: Annotated[FilePath | None, Field(description="New .csv or .tsv file for all rows")] = None,
    overwrite: Overwrite = False,
    seconds: Annotated[float, Field(gt=0, le=3600, description="Time limit")] = 30,
    offset: Offset = 0,
) -> QueryAnswer:
    """Run read-only SPARQL on the ontology and its imports, for lists and counts. The file's prefixes, the
    usual ones and OBO ids need no PREFIX. Terms under X with no definition (open_ontology names the property):
    SELECT ?c ?label { ?c rdfs:subClassOf+ DOID:4; rdfs:label ?label FILTER NOT EXISTS { ?c IAO:0000115 [] } }
    """
    from axiomlens.logic.sparql.engine import run_query

    if not sparql.strip():
        raise AxiomlensError("Give `sparql`: a SELECT, ASK, CONSTRUCT or DESCRIBE query.")
    path = ontology_file(ontology)
    snapshot = partial(workspace.get, path)
    if inferred:
        snapshot().refuse_thesaurus("`inferred`")
    destination = None if output is None or offset else table_path([snapshot()], output, overwrite)
    found, is_partial, shortfall = run_query(path, snapshot, sparql, inferred, seconds)
    result = QueryAnswer(answer=found.answer, notes=caveats(snapshot()) if is_partial else [])
    if found.answer is None:
        result.columns, result.rows, result.total = found.columns, found.rows, len(found.rows)
    if any(isinstance(cell, str) and len(cell) > _LONGEST_CELL for row in found.rows for cell in row):
        result.rows = [[c[:_LONGEST_CELL] if isinstance(c, str) else c for c in row] for row in found.rows]
        result.notes.append(f"Cells are cut at {_LONGEST_CELL:,} characters. `output` writes them whole.")
    if found.absent:
        terms = ", ".join(map(clipped, list(found.absent)[:_MOST_ABSENT]))
        result.notes.append(f"In no triple of the ontology: {terms}.")
    if found.tagged:
        result.notes.append(
            f'The ontology has "{found.tagged[:100]}"@en, which matches only with its language tag.'
        )
    if shortfall:
        result.notes.append(f"More may follow than was inferred: {shortfall}.")
    if destination:
        table = (found.columns, found.rows) if found.answer is None else (["answer"], [[found.answer]])
        write_table(destination, *table)
        result.output = str(destination)
    return result
