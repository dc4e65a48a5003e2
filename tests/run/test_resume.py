"""Real processes, stopped in each way that a long run is."""

import errno
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import polars as pl
import psutil
import pytest

from underway.models.folder import SHIPPED
from underway.tables.folder import ResultFolder

pytestmark = pytest.mark.skipif(os.name == "nt", reason="uses POSIX signals")

# The run halts at a file named `hold`, once it has kept some shards.
HELD_RUN = """
import os, pathlib, time
import underway.run.cache, underway.run.shards
from underway.cli.main import main

underway.run.shards._SHARD_CHARACTERS = 300
keep, kept = underway.run.cache.Cache.keep, []

def keep_and_hold(cache, findings):
    keep(cache, findings)
    kept.append(findings)
    if len(kept) == 3:
        pathlib.Path("hold").touch()
        while os.path.exists("hold"):
            time.sleep(0.02)

underway.run.cache.Cache.keep = keep_and_hold
main()
"""


def contents(folder):
    files = {file.name: file.read_bytes() for file in Path(folder).glob("[!.]*")}
    run = json.loads(files.pop("run.json"))
    return files, run["counts"]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def already_read(done):
    assert done.status == 0
    found = re.search(r"already read (\d+)", done.err)
    return int(found[1]) if found else 0


@pytest.fixture
def extract(command, examples):
    def run(*options, output="out", news=examples):
        return command("extract", news, "-o", output, *options)

    return run


@pytest.fixture
def held(command, examples):
    call = [sys.executable, "-c", HELD_RUN, "extract", examples, "-o", "out", "--workers", "2"]
    with psutil.Popen(call, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        wait_for(Path("hold").exists)
        yield process
        if process.poll() is None:
            process.kill()


def kill_a_worker(process):
    next(c for c in process.children() if "LokyProcess" in " ".join(c.cmdline())).kill()
    Path("hold").unlink()


@pytest.mark.parametrize(
    ("stop", "status", "lines"),
    [
        (lambda process: os.killpg(process.pid, signal.SIGINT), 130, 1),
        (lambda process: process.kill(), -9, None),
        (kill_a_worker, 1, 2),
    ],
    ids=["Ctrl-C", "kill -9", "dead worker"],
)
def test_a_stopped_run_goes_on_and_ends_with_the_same_bytes(extract, held, stop, status, lines):
    stop(held)
    _, err = held.communicate(timeout=60)  # returns once the workers have ended too
    assert held.returncode == status
    assert lines is None or (err.count("\n"), "same command" in err) == (lines, True)
    assert not list(Path("out").glob("[!.]*"))
    assert 3 <= already_read(extract()) < 27
    extract(output="whole")
    assert contents("out") == contents("whole")
    assert [file.name for file in Path("out/.underway").iterdir()] == ["findings.sqlite"]


def test_two_runs_cannot_share_a_folder(extract, held):
    second = extract("--overwrite")
    assert (second.status, "another run" in second.err) == (2, True)
    Path("hold").unlink()
    assert held.wait(60) == 0
    assert len(pl.read_csv("out/articles.csv")) == 27


@pytest.mark.parametrize("table_format", ["csv", "parquet", "jsonl"])
def test_a_full_disk_is_a_message_and_loses_no_work(extract, monkeypatch, table_format):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("underway.run.api.write_report", full)
        done = extract("--format", table_format)
    assert (done.status, "out: No space left" in done.err) == (1, True)
    assert already_read(extract("--format", table_format)) == 27
    extract("--format", table_format, output="whole")
    assert contents("out") == contents("whole")


def test_a_run_killed_while_swapping_tables_goes_on_without_overwrite(extract, examples):
    script = (
        "import os, pathlib\nfrom underway.cli.main import main\nmove = pathlib.Path.replace\n"
        "pathlib.Path.replace = lambda a, b: os._exit(9) if b.stem == 'spans' else move(a, b)\n"
        "main()"
    )
    subprocess.run([sys.executable, "-c", script, "extract", examples, "-o", "out"])
    assert {file.name for file in Path("out").glob("[!.]*")} == {"events.csv", "mentions.csv"}
    assert already_read(extract()) == 27
    assert "--overwrite" in extract().err


def test_new_articles_alone_are_read_and_give_the_tables_of_one_run(extract, examples):
    news = pl.read_csv(examples)
    news[7:].write_csv("news.csv")
    extract(news="news.csv")
    news.write_csv("news.csv")
    assert already_read(extract("--overwrite", news="news.csv")) == 20
    extract(news="news.csv", output="whole")
    assert contents("out") == contents("whole")


def test_other_settings_or_another_model_read_everything_again(extract):
    model = shutil.copytree(SHIPPED, Path("model"))
    extract("--model", model)
    assert already_read(extract("--model", model, "--overwrite")) == 27
    manifest = json.loads((model / "model.json").read_text())
    manifest["thresholds"]["ongoing"] = 0.9
    (model / "model.json").write_text(json.dumps(manifest))
    for options in (["--model", model], [], ["--only", "ongoing"], ["--threshold", "0.99"]):
        assert already_read(extract(*options, "--overwrite")) == 0


def test_damaged_kept_work_is_done_again(extract):
    extract()
    before = contents("out")
    Path("out/.underway/findings.sqlite").write_bytes(b"nonsense" * 1000)
    assert already_read(extract("--overwrite")) == 0
    assert contents("out") == before


def test_the_report_is_not_rewritten_during_a_run(command, extract):
    extract()
    with ResultFolder(Path("out"), "csv", overwrite=True).claim():
        assert "another run" in command("report", "out").err
