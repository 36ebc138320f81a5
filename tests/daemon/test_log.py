import logging

import pytest

from sprag.daemon import log, runtime


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    runtime.folder().mkdir(parents=True)
    monkeypatch.setattr(log.log, "handlers", [])
    monkeypatch.setattr(logging, "raiseExceptions", True)
    log.open_log(echo=False)


def test_an_entry_is_one_line_without_secrets_or_control_characters():
    log.log.info("%s", "한글 \x1b[2J\nforged \udcff token=abc123secret")
    [line] = log.last_lines(10)
    assert line.endswith(r"한글 \x1b[2J\nforged \udcff token=***")


def test_the_log_rotates_and_reads_across_the_cut():
    for number in range(400):
        log.log.info("%s %d", "word " * 400, number)
    kept = list(runtime.log_file().parent.glob("watcher.log*"))
    assert len(kept) == 2
    assert all(path.stat().st_size <= log.MAX_BYTES for path in kept)
    assert [int(line.split()[-1]) for line in log.last_lines(100)] == list(range(300, 400))


def test_a_deleted_log_starts_again():
    log.log.info("first")
    runtime.log_file().unlink()
    log.log.info("second")
    assert [line.split()[-1] for line in log.last_lines(5)] == ["second"]


def test_a_log_that_someone_reads_loses_no_entry_and_rotates_later(holder, monkeypatch):
    monkeypatch.setattr(log.log.handlers[0], "maxBytes", 30)
    log.log.info("first")
    log.log.info("second")
    holder.hold(runtime.log_file())
    log.log.info("third")
    assert [line.split()[-1] for line in log.last_lines(5)] == ["first", "second", "third"]
    holder.let_go()
    log.log.info("fourth")
    assert [line.split()[-1] for line in log.last_lines(5)] == ["second", "third", "fourth"]
