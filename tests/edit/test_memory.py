import gc
import weakref

import axiomlens
from axiomlens.operations import workspace
from axiomlens.runtime.lazy import gc_paused


def test_an_edit_frees_the_old_snapshot_without_the_collector(coast):
    """No index may refer back to its snapshot: a large one would then stay in memory beside its successor."""
    gc.collect()
    with gc_paused():
        axiomlens.find_problems(coast)
        axiomlens.search_axioms(coast, "a reef around a lagoon")
        repair = axiomlens.suggest_repairs(coast, "patch reef").repairs[0]
        change = axiomlens.preview_change(coast, add=repair.add)
        old, names = weakref.ref(workspace.get(coast)), weakref.ref(workspace.get(coast).vocabulary)
        axiomlens.apply_change(coast, change.change_id)
        assert (old(), names()) == (None, None)
