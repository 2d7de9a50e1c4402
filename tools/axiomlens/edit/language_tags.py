"""The case of language tags. The model has them in lower case, and a file may write `en-GB`."""

import re
from dataclasses import replace
from functools import cache

from axiomlens.owl import model as m
from axiomlens.owl.document import Patch
from axiomlens.owl.model.signature import rewrite


def spelt_as_in(data: bytes, patch: Patch) -> Patch:
    """The patch with each tag that it adds spelt as the file first spells it."""

    @cache
    def spelling(tag: str) -> str:
        pattern = rb"""["'](?:@|(?<=lang=["']))((?i:%b))(?![\w-])""" % re.escape(tag.encode())
        return found[1].decode() if (found := re.search(pattern, data)) else tag

    def respelt(part: m.Node) -> m.Node | None:
        if isinstance(part, m.Literal) and "-" in part.language:
            return m.Literal(part.lexical, part.datatype, spelling(part.language))
        return None

    return replace(patch, add=[rewrite(each, respelt) for each in patch.add])
