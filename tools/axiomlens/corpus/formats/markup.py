"""The running text of HTML, Markdown and JATS XML."""

import html
import re
from collections.abc import Collection
from typing import Any

from axiomlens.corpus.formats import prose
from axiomlens.corpus.formats.decoding import decode
from axiomlens.errors import AxiomlensError

_HTML_INLINE = frozenset(
    "a abbr b cite code del dfn em font i ins mark q s small span strong script sub sup time u var wbr".split()
)
_HTML_SKIPPED = (
    "//script | //style | //noscript | //template | //nav | //aside | //button | //select | //svg | //math | "
    "//pre | //footer | //header[not(ancestor::article or ancestor::main or .//h1)] | //*[@hidden] | "
    "//*[@role='navigation' or @role='doc-bibliography' or @id='references' and not(self::a or self::h1 or "
    "self::h2 or self::h3 or self::span)] | //*[contains(concat(' ', @class, ' '), ' references ') or "
    "contains(concat(' ', @class, ' '), ' ref-list ')]"
)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_FRONT_MATTER = re.compile(r"\A---\s*\n\w+:.*?\n---\s*\n", re.S)

_JATS_INLINE = _HTML_INLINE | frozenset(
    "abbrev bold ext-link italic monospace named-content roman sc styled-content underline xref".split()
)
# PubMed's export, which is not JATS, keeps the same things under names of its own.
_ARTICLE_PARTS = (
    "front//article-title | front//abstract | front//kwd | body | floats-group | back//app | "
    ".//ArticleTitle | .//AbstractText"
)
_JATS_SKIPPED = (
    ".//ref-list | .//xref[@ref-type='bibr'] | .//disp-formula | .//inline-formula | .//object-id | .//label"
)


def markdown_text(data: bytes) -> str:
    from markdown_it import MarkdownIt

    return _page_text(MarkdownIt().enable("table").render(_FRONT_MATTER.sub("", decode(data))))


def html_text(data: bytes) -> str:
    return _page_text(decode(data))


def parse_xml(data: bytes) -> Any:
    """Parse XML and drop its namespaces. No DTD or external entity is read."""
    from lxml import etree

    try:
        root: Any = etree.fromstring(data.lstrip(), etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise AxiomlensError(f"the XML is broken: {error.msg}") from error
    for element in root.iter(etree.Element):
        element.tag = etree.QName(element).localname
    return root


def xml_articles(data: bytes) -> list[tuple[str, str]]:
    """The text of each article in an XML file. Named characters are read as HTML's, in place of its DTD."""
    root = parse_xml(data)
    if root.tag == "html":
        return [("", html_text(data))]
    articles = list(root.iter("article", "PubmedArticle"))
    if not articles:
        raise AxiomlensError("the XML holds no JATS or PubMed article")
    _empty(root.xpath(_JATS_SKIPPED))
    return [
        (
            article.findtext(".//PMID") or article.findtext(".//article-id") or str(number),
            "\n".join(_text(part, _JATS_INLINE) for part in article.xpath(_ARTICLE_PARTS)),
        )
        for number, article in enumerate(articles, 1)
    ]


def _page_text(page: str) -> str:
    from lxml import etree

    root: Any = etree.fromstring(page.encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    if root is None:
        return ""
    _empty(root.xpath(_HTML_SKIPPED))
    for heading in list(root.iter(*_HEADINGS)):
        if prose.REFERENCES.fullmatch("".join(heading.itertext()).strip()):
            _empty(_section(heading))
    content = root.xpath("//main[not(ancestor::main)]") or root.xpath("//body")
    lines = "\n".join(_text(part, _HTML_INLINE) for part in content).split("\n")
    return "\n".join(prose.without_references([line.strip() for line in lines]))


def _section(heading: Any) -> list[Any]:
    """The heading and what follows it, up to the next one of its rank."""
    section, ends = [heading], _HEADINGS[: _HEADINGS.index(heading.tag) + 1]
    for sibling in heading.itersiblings():
        if next(sibling.iter(*ends), None) is not None:
            break
        section.append(sibling)
    return section


def _empty(elements: list[Any]) -> None:
    for element in elements:
        element.clear(keep_tail=True)


def _text(root: Any, inline: Collection[str]) -> str:
    """An element's text, with a line for each block."""
    from lxml import etree

    pieces = []
    for event, node in etree.iterwalk(root, events=("start", "end", "comment", "pi")):
        if node.tag is etree.Entity:
            text = html.unescape(node.text) if event == "start" else node.tail
        else:
            text = node.text if event == "start" else None if node is root else node.tail
            if isinstance(node.tag, str) and node.tag not in inline:
                pieces.append(" " if node.tag == "br" else "\n")
        pieces.append((text or "").replace("\n", " ").replace("\r", " "))
    return "".join(pieces)
