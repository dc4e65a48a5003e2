import pytest
import torch
from torch import nn

from underway import InputError
from underway.train import checkpoint
from underway.train.checkpoint import Checkpoint
from underway.train.loop import Course, Schedule, fit

INPUTS = torch.arange(12.0).reshape(6, 2) / 10


def run(file, *, stop_at=None, scores=None, inputs=INPUTS, **schedule):
    """Returns the final weights, the history, and the weights before each step."""
    torch.manual_seed(0)
    network, steps = nn.Sequential(nn.Dropout(0.3), nn.Linear(2, 1)), []

    def losses(row):
        if len(steps) == stop_at:
            raise KeyboardInterrupt
        steps.append(network[1].weight.detach().clone())
        yield (network(row).float() - 1).square().sum()

    validate = scores and (lambda: [scores.pop(0)])
    course = Course(batches=lambda epoch: list(inputs), losses=losses, validate=validate)
    settings = {"rate": 0.1, "head_rate": 0.1, "epochs": 5, "decay": "cosine"} | schedule
    history = fit(network, course, Schedule(**settings), Checkpoint(file))
    return network[1].weight.detach(), history, steps


@pytest.fixture(autouse=True)
def save_every_step(monkeypatch):
    monkeypatch.setattr(checkpoint, "_WORK_PER_SAVE", 0)
    monkeypatch.setattr(checkpoint, "_LONGEST_GAP", 0)


@pytest.mark.parametrize("stop_at", [6, 15])
def test_a_stopped_run_ends_as_an_unbroken_one_does(tmp_path, stop_at):
    whole, history, _ = run(tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "stopped", stop_at=stop_at)
    resumed, resumed_history, steps = run(tmp_path / "stopped")
    assert torch.equal(resumed, whole)
    assert (resumed_history, len(steps)) == (history, 30 - stop_at)


def test_the_seed_matters(tmp_path):
    assert not torch.equal(run(tmp_path / "a", seed=1)[0], run(tmp_path / "b", seed=2)[0])


def test_it_stops_early_with_the_best_epochs_weights_across_a_stop(tmp_path):
    scores = [0.1, 0.5, 0.5, 0.4, 0.9]
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "c", scores=scores, patience=2, stop_at=20)
    weights, history, _ = run(tmp_path / "c", scores=scores, patience=2)
    assert (history.best_epoch, len(history.losses)) == (2, 4)
    assert torch.equal(weights, run(tmp_path / "whole")[2][12])


def test_a_patience_of_0_ends_a_stopped_run_at_once(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "c", scores=[0.1, 0.2], stop_at=15)
    weights, _, steps = run(tmp_path / "c", scores=[0.3], patience=0)
    assert steps == []
    assert torch.equal(weights, run(tmp_path / "whole")[2][12])


def test_a_finished_run_is_done_again_only_for_more_patience_or_damage(tmp_path):
    assert [len(run(tmp_path / "c", patience=n)[2]) for n in (3, 1, 3, 4)] == [30, 0, 0, 30]
    (tmp_path / "c").write_bytes(b"half")
    assert len(run(tmp_path / "c", patience=4)[2]) == 30


def test_divergence_is_reported(tmp_path):
    with pytest.raises(InputError, match="lower rate"):
        run(tmp_path / "c", inputs=INPUTS * 1e30)
