import json
import shutil
from pathlib import Path

import onnx
import pytest
from texts import CALM, MARCH, STRIKE
from tiny import make_gold

import underway
from underway.models.folder import SHIPPED, load_model
from underway.models.multitask import MAX_PIECES, STAGE_FILES
from underway.tasks.evaluate import evaluate
from underway.tasks.predict import predict

STORED = Path(__file__).parent / "format-1"


def copy_model(folder, **changes):
    shutil.copytree(SHIPPED, folder)
    manifest = json.loads((folder / "model.json").read_text())
    (folder / "model.json").write_text(json.dumps(manifest | changes))
    return folder


def test_a_model_replaces_the_shipped_one_for_its_own_tasks_only(tmp_path):
    never = {"ongoing": 2, "sentence": 2}
    folder = copy_model(tmp_path / "m", name="mine", tasks=["ongoing"], thresholds=never)
    results = underway.extract([{"text": MARCH}], model=folder)
    assert (len(results.events), len(results.ongoing)) == (1, 0)
    assert results.run["versions"]["models"]["ongoing"] == "mine"


def test_a_newer_format_is_refused(tmp_path):
    with pytest.raises(underway.InputError, match="newer underway"):
        load_model(copy_model(tmp_path / "m", format_version=99))


@pytest.mark.parametrize("change", [{"tasks": ["sentences"]}, {"thresholds": {}}])
def test_a_faulty_manifest_is_refused(tmp_path, change):
    with pytest.raises(underway.InputError, match="damaged"):
        load_model(copy_model(tmp_path / "m", **change))


def test_a_damaged_model_is_named(tmp_path):
    folder = copy_model(tmp_path / "m")
    (folder / "encoder.onnx").write_bytes(b"half")
    with pytest.raises(underway.InputError, match="damaged"):
        load_model(folder)


@pytest.mark.parametrize("stage", STAGE_FILES)
def test_the_shipped_model_is_small_and_cannot_saturate(stage):
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) <= 35_000_000
    graph = onnx.load(SHIPPED / stage).graph
    used = {node.input[1] for node in graph.node if node.op_type in ("MatMulInteger", "QAttention")}
    weights = [onnx.numpy_helper.to_array(t) for t in graph.initializer if t.name in used]
    assert weights
    assert all(w.min() >= -64 and w.max() <= 64 for w in weights)


def test_a_sentence_past_the_window_is_read_to_its_end(model):
    text = f"{CALM} " * MAX_PIECES + MARCH
    reading = model.read(text)
    assert reading.words[-1][1] == len(text)
    assert len(reading.tag_logits) == len(reading.words)
    assert reading.protest > model.thresholds["sentence"]


@pytest.mark.parametrize("folder", sorted(STORED.iterdir()), ids=lambda folder: folder.name)
def test_a_trained_model_of_format_1_still_gives_its_answers(tmp_path, folder):
    model = load_model(folder)
    (task,) = model.tasks
    gold = make_gold(task, tmp_path / "gold")
    (tmp_path / "answers").write_text("\n".join(predict(task, gold, model)))
    assert evaluate(task, gold, tmp_path / "answers")["score"] == 1


@pytest.mark.parametrize(
    ("version", "sentences", "document", "together"),
    [
        (1, [0.993, 0.369, 0.984], 0.868, [0.387, 0.198, 0.203]),
        (2, [0.946, 0.078, 0.958], 0.907, [0.348, 0.136, 0.200]),
    ],
)
def test_a_rebuilt_model_of_an_earlier_format_still_gives_its_scores(
    version, sentences, document, together
):
    model = load_model(STORED.with_name(f"format-{version}-multitask"))
    readings = [model.read(text) for text in (MARCH, CALM, STRIKE)]
    pairs = model.score_pairs(readings, [0, 1, 2])
    assert model.score_sentences(readings) == pytest.approx(sentences, abs=0.01)
    assert model.score_document(readings) == pytest.approx(document, abs=0.01)
    assert [*pairs[0, 1:], pairs[1, 2]] == pytest.approx(together, abs=0.01)
