"""`axiomlens eval conformance` runs all the cases; these are the quick ones."""

from axiomlens_evals.conformance import elk, w3c


def check(outcomes, answered):
    assert [outcome.name for outcome in outcomes if outcome.is_wrong] == []
    assert sum(outcome.answer is not None for outcome in outcomes) >= answered * len(outcomes) > 0


def test_elks_cases(data):
    check([outcome for path in elk.expectations(data) for outcome in elk.outcomes(path, 5)], answered=0.98)


def test_the_w3c_cases_but_for_the_hard_benchmarks(data):
    cases = [
        case
        for case in w3c.applicable(data)
        if not case.identifier.startswith(("WebOnt-desc", "WebOnt-misc"))
    ]
    check([outcome for case in cases for outcome in w3c.outcomes(case, 1)], answered=0.7)
