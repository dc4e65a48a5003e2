"""The folder that a model is trained into. It holds the old model until the new one is whole."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from underway.errors import InputError
from underway.models import multitask, tuned
from underway.models.first_pass import FIRST_PASS_FILE
from underway.models.folder import FORMAT_VERSION, MANIFEST_FILE, SHIPPED
from underway.models.papers import files
from underway.tables.workspace import Workspace

_OWN_NAMES = (
    *(MANIFEST_FILE, *multitask.STAGE_FILES, multitask.TOKENIZER_FILE, FIRST_PASS_FILE),
    *(tuned.BASE_FOLDER, tuned.HEAD_FILE),
    *(files.WEIGHTS_FILE, files.MEMBERS_FOLDER),
    *(files.ENCODER_FOLDER, files.VECTORS_FILE, files.VOCABULARY_FILE),
)


class ModelFolder:
    def __init__(self, path: Path, *, overwrite: bool) -> None:
        self._path = path
        self._workspace = Workspace(path, ".training")
        self.work = self._workspace.path  # checkpoints and frozen features, until training ends
        self.staging = self._workspace.scratch
        if path.exists() and not path.is_dir():
            raise InputError(f"{path}: it is a file. Name a folder.")
        if _holds_a_model(path) and path.resolve() != SHIPPED.resolve():
            if not overwrite:
                raise InputError(f"{path}: it holds a model. Add --overwrite to replace it.")
        elif not self._workspace.swap_note.exists() and any(path.glob("[!.]*")):
            raise InputError(f"{path}: it holds other files. Move them, or name a new folder.")

    @contextmanager
    def claimed(self) -> Iterator[None]:
        with self._workspace.locked():
            yield
        shutil.rmtree(self.work)

    def publish(self, kind: str, entries: Mapping[str, Any]) -> dict[str, Any]:
        """Move the staged files in, with the manifest last. Returns the manifest."""
        digest = hashlib.sha256(json.dumps(entries).encode())
        for file in sorted(
            [*self.staging.rglob("*.safetensors"), *self.staging.glob(tuned.HEAD_FILE)]
        ):
            file.chmod(self.staging.stat().st_mode & 0o666)  # safetensors writes for the owner only
            with file.open("rb") as content:
                digest.update(hashlib.file_digest(content, "sha256").digest())
        name = f"{entries.get('arch', kind)}-{digest.hexdigest()[:12]}"
        manifest = {"format_version": FORMAT_VERSION, "kind": kind, "name": name, **entries}
        (self.staging / MANIFEST_FILE).write_text(json.dumps(manifest, indent=1) + "\n", "utf-8")
        self._workspace.swap_note.touch()
        for old in (self._path / name for name in _OWN_NAMES):
            shutil.rmtree(old) if old.is_dir() and not old.is_symlink() else old.unlink(True)
        for new in sorted(self.staging.iterdir(), key=lambda file: file.name == MANIFEST_FILE):
            new.replace(self._path / new.name)
        return manifest


def _holds_a_model(path: Path) -> bool:
    try:
        return {"format_version", "kind", "tasks"} <= set(
            json.loads((path / MANIFEST_FILE).read_bytes())
        )
    except (OSError, ValueError, TypeError):
        return False
