import mmap
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
from click.testing import CliRunner

from axiomlens.runtime import cache as disk
from axiomlens.runtime import memory
from axiomlens.runtime.memory import giving_back
from axiomlens.runtime.progress import listening
from axiomlens.search import vectors
from axiomlens.search.vectors import embed
from axiomlens_server.cli import cli
from tests.search.fakes import CountingEncoder

pytestmark = pytest.mark.usefixtures("cache")

TEXTS = [f"text {number}" for number in range(3000)]


def segments(cache):
    return sorted(cache.glob("vectors/*/*.vectors"))


def assert_right(texts, encoder):
    np.testing.assert_allclose(embed(texts, encoder), encoder.expected(texts), atol=2e-5)


def test_each_text_is_embedded_once_whatever_the_order_and_repeats():
    encoder = CountingEncoder()
    assert_right(["b", "a", "b", "", "lone \ud800"], encoder)
    assert_right(["c", "a", "a", "b", "c"] * 3, encoder)
    assert sorted(encoder.encoded) == ["", "a", "b", "c", "lone \ud800"]
    assert embed([], encoder).shape == (0, 30)


def test_a_cached_vector_is_the_very_one_that_was_first_returned():
    assert np.array_equal(embed(TEXTS[:50], CountingEncoder()), embed(TEXTS[:50], CountingEncoder()))


def test_another_encoder_gets_none_of_these_vectors():
    embed(TEXTS[:5], CountingEncoder("one"))
    assert_right(TEXTS[:5], CountingEncoder("two"))


def test_progress_rises_to_the_total():
    seen = []
    with listening(seen.append):
        embed(TEXTS, CountingEncoder(), "labels")
    assert {progress.stage for progress in seen} == {"labels"}
    assert 0 == seen[0].done < seen[1].done < seen[-1].done == seen[-1].total


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data[:-80],  # A whole record, so that the size looks right.
        lambda data: bytes(len(data)),
        lambda data: data[:-9] + bytes([data[-9] ^ 64]) + data[-8:],
        lambda data: data[:-128] + data[-64:] + data[-128:-64],  # Two vectors change places.
        lambda data: os.urandom(len(data)),
    ],
)
def test_a_damaged_file_is_replaced_and_the_rest_is_kept(cache, damage):
    embed(TEXTS[:20], CountingEncoder())
    (damaged,) = segments(cache)
    embed(TEXTS[:40], CountingEncoder())
    damaged.write_bytes(damage(damaged.read_bytes()))
    encoder = CountingEncoder()
    assert_right(TEXTS[:40], encoder)
    assert_right(TEXTS[:40], encoder)
    assert sorted(encoder.encoded) == sorted(TEXTS[:20])
    assert not damaged.exists()


def test_a_cache_that_cannot_be_written_only_costs_time(cache):
    cache.write_text("a file where the folder should be")
    assert_right(TEXTS[:5], CountingEncoder())


def test_many_small_files_are_merged(cache):
    encoder = CountingEncoder()
    for text in TEXTS[:120]:
        embed([text], encoder)
    assert len(segments(cache)) < 50
    assert_right(TEXTS[:120], encoder)
    assert len(encoder.encoded) == 120


def in_process(body):
    start = "import os, sys, time\nfrom axiomlens.search.vectors import embed\n"
    start += "from tests.search.fakes import CountingEncoder\n"
    start += f"texts = [f'text {{number}}' for number in range({len(TEXTS)})]\n"
    return subprocess.Popen(
        [sys.executable, "-c", start + body],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


# Saves one chunk, then waits in the middle of the second, with its lock held.
PAUSING = """
class Pausing(CountingEncoder):
    def encode(self, texts):
        if len(self.encoded) == 1024:
            print("paused", flush=True)
            sys.stdin.readline()
        return super().encode(texts)
embed(texts, encoder := Pausing())
print(len(encoder.encoded))
"""


def test_work_resumes_after_a_kill():
    with in_process(PAUSING) as process:
        assert process.stdout.readline() == "paused\n"
        process.kill()
    encoder = CountingEncoder()
    assert_right(TEXTS, encoder)
    assert len(encoder.encoded) == len(TEXTS) - 1024


def test_two_processes_split_the_work():
    with in_process(PAUSING) as process:
        assert process.stdout.readline() == "paused\n"

        def let_it_go_on(progress):
            if 0 < progress.done < progress.total:
                print(file=process.stdin, flush=True)

        encoder = CountingEncoder()
        with listening(let_it_go_on):
            assert_right(TEXTS, encoder)
        assert (int(process.stdout.readline()), len(encoder.encoded)) == (2048, len(TEXTS) - 2048)


def test_a_suspended_process_holds_no_one_up(monkeypatch):
    monkeypatch.setattr(vectors, "_LOCK_SECONDS", 0.05)
    with in_process(PAUSING) as process:
        assert process.stdout.readline() == "paused\n"
        assert_right(TEXTS, CountingEncoder())
        process.kill()


def test_the_size_limit_drops_the_least_recently_used(cache, monkeypatch):
    monkeypatch.setenv("AXIOMLENS_CACHE_GB", "0.00002")  # Two of these batches, at 80 bytes a text.
    old, unused, new = TEXTS[:100], TEXTS[100:200], TEXTS[200:300]
    for batch in (old, unused):
        embed(batch, CountingEncoder())
    for path in segments(cache):
        os.utime(path, (0, 0))
    for batch in (old, new):
        embed(batch, CountingEncoder())
    assert sum(entry.size for entry in disk.entries()) == 16_000
    embed(old + unused + new, encoder := CountingEncoder())
    assert sorted(encoder.encoded) == unused


def test_the_command_shows_the_cache_and_clears_only_what_is_ours(cache):
    embed(TEXTS, CountingEncoder())
    (cache / "corpora").mkdir()
    theirs = [cache / "notes.txt", cache / "corpora" / "mine.sqlite", cache / "vectors" / "mine.npy"]
    for path in theirs:
        path.write_text("the user's")
    assert "0.2 MB" in CliRunner().invoke(cli, ["cache"]).output
    assert CliRunner().invoke(cli, ["cache", "clear"]).output == "Freed 0.2 MB.\n"
    assert not segments(cache)
    assert all(path.exists() for path in theirs)


def test_a_large_result_is_mapped_and_stays_right_when_its_pages_are_given_back(monkeypatch):
    encoder = CountingEncoder()
    in_memory = embed(TEXTS[:40], encoder)
    monkeypatch.setattr(vectors, "MAPPED_FROM", 10)
    with giving_back():
        mapped = embed(TEXTS[:40], encoder)
    assert isinstance(mapped.base, mmap.mmap)
    assert np.array_equal(mapped, in_memory)
    monkeypatch.setattr(memory, "TemporaryFile", Mock(side_effect=OSError("No space left on device")))
    assert np.array_equal(embed(TEXTS[:40], encoder), in_memory)
