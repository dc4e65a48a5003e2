from types import SimpleNamespace

import pytest
import tiny as makers
import torch

from underway.findings import TASKS


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    return SimpleNamespace(
        **{f: makers.make_encoder(folder / f, f) for f in ("bert", "albert", "roberta")},
        vectors=makers.make_vectors(folder / "glove.txt"),
        spacy=makers.make_pipeline(folder / "spacy"),
        gold={task: makers.make_gold(task, folder / f"{task}.txt") for task in TASKS},
    )


@pytest.fixture(autouse=True)
def one_thread():
    """Networks this small only lose by more."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)
