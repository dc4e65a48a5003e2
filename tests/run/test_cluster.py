"""A scheduler and workers on the loopback interface."""

import json
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from polars.testing import assert_frame_equal

import underway
from underway.models.folder import SHIPPED
from underway.run.cache import Cache


@pytest.fixture
def cluster(tmp_path):
    """Its two workers start elsewhere, so that they can't see the run's files by name."""
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as scheduler,
        Client(scheduler, set_as_default=False) as client,
    ):
        call = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
        call += ["--nthreads=1", "--no-nanny", "--no-dashboard", "--host=127.0.0.1"]
        call += [f"--local-directory={elsewhere}"]
        workers = [subprocess.Popen(call, cwd=elsewhere, stderr=subprocess.DEVNULL) for _ in "ab"]
        try:
            client.wait_for_workers(2, timeout=120)
            yield scheduler.scheduler_address, workers, elsewhere
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_cluster_that_loses_a_worker_gives_the_same_files(
    cluster, command, examples, monkeypatch
):
    address, workers, _ = cluster
    monkeypatch.setattr("underway.run.shards._SHARD_CHARACTERS", 300)
    command("extract", examples, "-o", "local", "--workers", "1")
    keep, kept = Cache.keep, []

    def keep_and_kill(cache, findings):
        kept.append(keep(cache, findings))
        if len(kept) == 5:
            workers[0].kill()

    monkeypatch.setattr(Cache, "keep", keep_and_kill)
    monkeypatch.setattr("underway.run.shards.detect", None)  # only the workers can do it now
    assert command("extract", examples, "-o", "out", "--scheduler", address).status == 0
    assert workers[0].poll() is not None
    files = [*Path("local").glob("*.csv"), Path("local/report.html")]
    assert len(files) == 7
    assert all(file.read_bytes() == Path("out", file.name).read_bytes() for file in files)


def test_workers_are_sent_the_users_model_and_keep_no_copy(cluster, command, examples, results):
    address, _, elsewhere = cluster
    model = shutil.copytree(SHIPPED, Path("model"))
    manifest = json.loads((model / "model.json").read_text())
    manifest["thresholds"]["ongoing"] = 0.9
    (model / "model.json").write_text(json.dumps(manifest))
    remote = underway.extract(examples, model=model, scheduler=address)
    assert_frame_equal(remote.ongoing, underway.extract(examples, model=model).ongoing)
    assert 0 < len(remote.ongoing) < len(results.ongoing)
    assert not list(elsewhere.rglob("*.onnx"))


def test_a_scheduler_that_does_not_answer_is_a_wrong_call(command, examples, monkeypatch):
    monkeypatch.setattr("underway.run.cluster._CONNECT_SECONDS", 0.5)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        done = command("extract", examples, "-o", "out", "--scheduler", address)
    assert (done.status, done.err.count("\n"), address in done.err) == (2, 1, True)
    assert not Path("out").exists()


def test_a_missing_extra_gives_its_install_command(command, examples, monkeypatch):
    monkeypatch.delitem(sys.modules, "underway.run.cluster", raising=False)
    monkeypatch.setitem(sys.modules, "distributed", None)
    done = command("extract", examples, "-o", "out", "--scheduler", "tcp://127.0.0.1:1")
    assert (done.status, "underway[dask]" in done.err) == (2, True)
