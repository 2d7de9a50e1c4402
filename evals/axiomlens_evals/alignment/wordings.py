"""Ways to say that `x` is a kind or a part of `y`. `a_x` has an article and `xs` is plural."""

from typing import NamedTuple

from axiomlens.language.english import indefinite, plural


class Wordings(NamedTuple):
    name: str
    synonyms: float  # How often a concept that has exact synonyms goes by one.
    kinds: tuple[str, ...]
    parts: tuple[str, ...]


PAPER = Wordings("the paper's wording", 0, ("Every {x} is {a_y}.",), ("Every {x} is part of some {y}.",))

VARIED = Wordings(
    "varied wordings",
    0.5,
    (
        "Is {a_x} a kind of {y}?",
        "{xs} are {ys}.",
        "Are all {xs} {ys}?",
        "Why is {x} classified as {a_y}?",
        "{ys} include {xs}.",
        "{x} is a type of {y}",
        "Does {x} fall under {y} in this ontology?",
        "One form of {y} is {x}.",
        "I was told that {x} counts as {a_y}. Can you confirm that?",
        "{ys}, such as {x}, are covered here.",
    ),
    (
        "Is the {x} part of the {y}?",
        "The {y} contains the {x}.",
        "{xs} are found within the {y}.",
        "Why is {x} a component of {y}?",
        "The {y} has {a_x} among its parts.",
        "Show that the {x} belongs to the {y}.",
    ),
)

# For scoring only: neither the training nor the design of the ranker may look at these.
HELD_OUT = Wordings(
    "held-out wordings",
    0.5,
    (
        "Would it be fair to call {a_x} {a_y}?",
        "Among the {ys}, we find {x}.",
        "{x} belongs to the broader category {y}, doesn't it?",
        "How come the reasoner puts {x} underneath {y}?",
        "{y} subsumes {x}",
        "Anything that qualifies as {a_x} must also be {a_y}.",
        "We treat {x} as a special case of {y} throughout this report.",
        "{x} and other {ys}",
        "True or false: there is no {x} that fails to be {a_y}.",
        'Is "{y}" a more general term than "{x}"?',
        "A colleague insists that {xs} should be grouped with the {ys}, but I have my doubts.",
        "Like every {y}, the {x} has been studied at length.",
    ),
    (
        "Does the {x} sit somewhere inside the {y}?",
        "The {y} is made up of several things, one being the {x}.",
        "If you removed the {y}, would the {x} go with it?",
        "The {x} forms a piece of the {y}.",
        "{y} comprises {x}",
        "Where in the {y} does the {x} fit?",
        "Students learn that the {y} encompasses the {x}.",
    ),
)

WORDINGS = (PAPER, VARIED, HELD_OUT)


def worded(template: str, x: str, y: str) -> str:
    text = template.format(x=x, y=y, a_x=indefinite(x), a_y=indefinite(y), xs=plural(x), ys=plural(y))
    return text[0].upper() + text[1:]
