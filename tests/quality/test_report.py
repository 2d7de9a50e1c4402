import os
import shutil
import subprocess

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from lxml import html

from axiomlens.errors import AxiomlensError
from axiomlens_server.commands.report import command
from tests.quality.examples import coast, frame, functional
from tests.served import COAST

LABEL = "<img src=x onerror=document.title='taken'> & </td><script>document.title='taken'</script>"
TERM = "<b>sea wall</b>"


def report(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    first = coast(folder, frame("Odd", LABEL, "CoastalLandform"))
    second = functional(folder, "SubClassOf(:Dune :Hill) SubClassOf(:Knoll :Hill)", name="hills.ofn").rename(
        folder / "<i>hills.ofn"
    )
    (folder / "terms.txt").write_text(f"beach\ndune\nlagoon\n{TERM}\n")
    report(first, second, "--terms", folder / "terms.txt", "--output", folder / "report.html")
    return folder / "report.html"


@pytest.fixture(scope="module")
def rendered(page):
    """The page's tree as a browser holds it, after any script would have run."""
    browser = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not browser:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not installed")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --dump-dom"
    flags += " --no-sandbox" if hasattr(os, "geteuid") and os.geteuid() == 0 else ""
    arguments = [browser, *flags.split(), f"--user-data-dir={page.parent / 'profile'}", page.as_uri()]
    return html.fromstring(subprocess.run(arguments, capture_output=True, check=True, timeout=180).stdout)


def test_the_ontologies_are_compared_side_by_side(rendered):
    assert rendered.xpath("//table[contains(@class, 'comparison')]//a/text()") == [
        "coast.omn",
        "<i>hills.ofn",
    ]
    assert rendered.xpath("//tr[th/text()='Domain coverage']/td/text()") == ["75.0%", "25.0%"]


def test_a_heat_map_has_a_shaded_cell_for_each_pair(rendered):
    (figure,) = rendered.xpath("//figure[figcaption/b='coastal landform']")
    assert [len(row.xpath("td[@style]")) for row in figure.xpath(".//tbody/tr")] == [7] * 7


def test_labels_and_terms_stay_text(rendered):
    assert rendered.findtext(".//title").startswith("Ontology report")
    assert LABEL in rendered.text_content() and TERM in rendered.text_content()
    assert (
        rendered.xpath("//script | //img | //i | //*[@src] | //*[@href and not(starts-with(@href, '#'))]")
        == []
    )


def test_no_file_is_replaced_unasked(page):
    ontology = page.with_name("coast.omn")
    with pytest.raises(AxiomlensError, match="--overwrite"):
        report(ontology, "--output", page)
    with pytest.raises(AxiomlensError, match="web page"):
        report(ontology, "--output", ontology, "--overwrite")


def test_it_needs_no_corpus_and_no_families(tmp_path):
    report(functional(tmp_path), "--output", tmp_path / "empty.html")
    assert "There is no family to show" in (tmp_path / "empty.html").read_text(encoding="utf-8")


def test_it_opens_with_a_verdict_and_the_logical_faults(tmp_path):
    faulty = coast(tmp_path, frame("Chimera", "<b>chimera", "Animal, Plant"), name="faulty.omn")
    (tmp_path / "terms.txt").write_text("salt marsh\nchimera\ntrombone\n")
    arguments = [
        str(COAST),
        str(faulty),
        "--terms",
        str(tmp_path / "terms.txt"),
        "-o",
        str(tmp_path / "r.html"),
    ]
    CliRunner().invoke(command, arguments, catch_exceptions=False)
    page = BeautifulSoup((tmp_path / "r.html").read_text(encoding="utf-8"), "lxml")
    verdict = " ".join(page.section.get_text().split())
    assert "coast.omn has no logical fault" in verdict and "faulty.omn has 1 logical fault" in verdict
    assert "'<b>chimera' can have no instances" in verdict and "Animal and plant are disjoint." in verdict
    assert page.find("b", string="trombone").find_parent("tr").find_all("td")[2].get_text() == ""
