"""Every architecture of both papers, by task and name."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_type_hints

from underway.errors import InputError
from underway.models.papers import configs
from underway.models.papers.configs import Config, Ensemble, GatedEnsemble
from underway.models.papers.settings import convert

# Any architecture accepts these, so that one script can loop over all of them.
COMMON_SETTINGS = ("encoder", "vectors", "epochs", "patience")
_ENCODERS = {"bert": configs.BERT, "albert": configs.ALBERT, "roberta": configs.ROBERTA}
_TAGGERS = {name: _ENCODERS[name] for name in ("bert", "roberta")}


def _classifiers(rate: float) -> dict[str, Config]:
    return {
        "cnn": configs.WordCnn(),
        "lstm": configs.WordRnn(),
        "gru": configs.WordRnn(cell="gru"),
        "cnn-lexlex": configs.WordCnn(channels=("lex", "lex")),
        "cnn-stemstem": configs.WordCnn(channels=("stem", "stem")),
        "cnn-lexstem": configs.WordCnn(channels=("lex", "stem")),
        **{n: configs.TransformerClassifier(encoder=e, rate=rate) for n, e in _ENCODERS.items()},
        "gated-ensemble": GatedEnsemble(),
    }


ARCHITECTURES: dict[str, dict[str, Config]] = {
    "document": _classifiers(rate=2e-4),
    "sentence": _classifiers(rate=5e-5),
    "coreference": {
        **{name: configs.PairClassifier(encoder=encoder) for name, encoder in _ENCODERS.items()},
        "ensemble": Ensemble(),
    },
    "spans": {
        **{name: configs.Tagger(encoder=encoder) for name, encoder in _TAGGERS.items()},
        **{f"{n}-bilstm-crf": configs.CrfTagger(encoder=e) for n, e in _TAGGERS.items()},
    },
    "ongoing": {
        "bilstm": configs.TriggerRnn(),
        "window-cnn": configs.WindowCnn(),
        "svm": configs.Svm(),
    },
}


def configure(task: str, arch: str, settings: Mapping[str, Any]) -> Config:
    """The architecture with these settings. An ensemble hands on those that aren't its own."""
    config = with_settings(_default(task, arch), settings)
    used = set(vars(config))
    if isinstance(config, Ensemble):
        if isinstance(config, GatedEnsemble) and config.preset in configs.PRESETS:
            config = replace(config, members=tuple(configs.PRESETS[config.preset]))
        config = replace(config, member_settings={k: settings[k] for k in settings.keys() - used})
        used.update(*map(vars, members(task, config).values()))
    if unknown := sorted(settings.keys() - used - set(COMMON_SETTINGS)):
        known = ", ".join(sorted(used - {"member_settings"}))
        raise InputError(f"{arch} has no setting {unknown[0]!r}. It has {known}.")
    return config


def with_settings(config: Config, settings: Mapping[str, Any]) -> Config:
    """Apply the settings that this config has."""
    kinds = get_type_hints(type(config))
    return replace(
        config, **{k: convert(k, v, kinds[k]) for k, v in settings.items() if k in kinds}
    )


def members(task: str, ensemble: Ensemble) -> dict[str, Config]:
    found = {}
    for name in ensemble.members:
        member = _default(task, name)
        if isinstance(member, Ensemble):
            raise InputError(f"members: {name} is itself an ensemble.")
        found[name] = with_settings(member, ensemble.member_settings)
    return found


def _default(task: str, arch: str) -> Config:
    if task not in ARCHITECTURES:
        raise InputError(f"{task!r} is not a task. Choose from {', '.join(ARCHITECTURES)}.")
    if arch not in ARCHITECTURES[task]:
        known = ", ".join(ARCHITECTURES[task])
        raise InputError(f"{task} has no architecture {arch!r}. Choose from {known}.")
    return ARCHITECTURES[task][arch]
