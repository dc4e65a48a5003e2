"""Watch the encoder from outside. `python -m timing.probe LOG ARGUMENT...` watches a command."""

import json
import sys
import time
from contextlib import contextmanager
from pathlib import Path


class Usage(list):
    """For each call of `InferenceSession.run`: the graph's file, word pieces and seconds."""

    @classmethod
    def load(cls, log):
        return cls(json.loads(log.read_bytes()))

    @property
    def seconds(self):
        if not self:
            raise RuntimeError("InferenceSession.run was never called in the watched process.")
        return sum(seconds for *_, seconds in self)


@contextmanager
def watching():
    from onnxruntime import InferenceSession

    usage, run = Usage(), InferenceSession.run

    def watched(session, names, inputs, *rest):
        first = next(iter(inputs.values()))  # ids, or else a vector for each
        pieces = first.size if first.dtype.kind == "i" else first.size // first.shape[-1]
        started = time.perf_counter()
        outputs = run(session, names, inputs, *rest)
        usage.append((session._model_path, pieces, time.perf_counter() - started))
        return outputs

    InferenceSession.run = watched
    try:
        yield usage
    finally:
        InferenceSession.run = run


if __name__ == "__main__":
    from underway.cli.main import main

    log = Path(sys.argv.pop(1))
    with watching() as usage:
        try:
            main()
        finally:
            log.write_text(json.dumps(usage))
