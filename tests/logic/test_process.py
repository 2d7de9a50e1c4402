import os
import subprocess
import sys
import time

import pytest

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl import process
from axiomlens.logic.entailment import explain
from axiomlens.logic.impact import impact
from tests.logic.support import axiom, ontology

NEEDS_A_REASONER = "SubClassOf(:A ObjectUnionOf(:B :C))\nSubClassOf(:B :D)\nSubClassOf(:C :D)"
QUESTION = "SubClassOf(:A :D)"

# No `__main__` guard. Grounding a trillion pairs keeps the child in native code.
SCRIPT = """
import sys
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl import process
process.run("refute", Deadline(60), program="", size=1, conflicts=1, seconds=60)
print(process._idle[process.os.getpid()][0]._process.pid, sys.stdin.readline().strip(), flush=True)
busy = "n(1..100000). :- n(X), n(Y), n(Z), X * Y + Z * Z = -1, X * Y > 0, 0 > X + Y + Z."
process.run("refute", Deadline(500), program=busy, size=1, conflicts=1, seconds=500)
"""


@pytest.fixture
def broken_child(tmp_path, monkeypatch):
    def install(code):
        process.stop_idle()
        (tmp_path / "child.py").write_text(code)
        monkeypatch.setattr(process, "SCRIPT", tmp_path / "child.py")

    return install


@pytest.mark.parametrize(
    ("code", "cause"),
    [("import os; os._exit(139)", "crashed"), ("import time; time.sleep(500)", "out of time")],
)
def test_a_crash_or_a_hang_gives_no_answer_and_the_next_question_works(
    broken_child, monkeypatch, code, cause
):
    broken_child(code)
    found = explain(ontology(NEEDS_A_REASONER), axiom(QUESTION), seconds=2)
    assert found.entailed is None
    assert cause in found.reason
    monkeypatch.undo()
    assert explain(ontology(NEEDS_A_REASONER), axiom(QUESTION)).entailed


def test_a_crash_fails_the_check_of_a_change(broken_child):
    broken_child("import os; os._exit(139)")
    assert "crashed" in impact(ontology(NEEDS_A_REASONER), [axiom("SubClassOf(:D :E)")], []).failure


def test_what_a_reasoner_refuses_is_reported():
    with pytest.raises(process.ReasonerRefusal):
        process.run("rustdl_classify", Deadline(60), text="not an ontology", seconds=1)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


@pytest.mark.skipif(os.name != "posix", reason="uses ps")
def test_a_busy_child_leaves_the_parents_streams_alone_and_dies_with_it(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, tmp_path / "script.py"], **pipes) as parent:
        parent.stdin.write("mine\n")
        parent.stdin.flush()
        child, typed = parent.stdout.readline().split()
        time.sleep(0.3)
        assert (typed, is_running(child), parent.poll()) == ("mine", True, None)
        parent.kill()
        assert parent.stdout.read() == ""
    deadline = Deadline(30)
    while is_running(child):
        deadline.check()
        time.sleep(0.05)
