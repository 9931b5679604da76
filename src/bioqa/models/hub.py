"""Which weights a name means, and whether they can be had: asked without torch or the hub client's long retries."""

from pathlib import Path

# A hub that answers at all does so well within this.
_PROBE_SECONDS = 10
# The commits that the answers were fitted and measured on. Stored indexes know these models by name alone, so a pin
# never moves: to take a later commit, make `name@commit` the default.
_PINS = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "cross-encoder/ms-marco-MiniLM-L6-v2": "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    "deepset/roberta-base-squad2": "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4",
    "MoritzLaurer/deberta-v3-base-zeroshot-v2.0": "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8",
}


def locate(name: str) -> tuple[str, str | None]:
    """The folder, or the repository and its revision: the one after an `@`, or else the pinned one."""
    if (folder := Path(name).expanduser()).is_dir():
        return str(folder), None
    repository, _, revision = name.partition("@")
    return repository, revision or _PINS.get(repository)


def hub_identity(name: str) -> str:
    """With its revision, unless that is the one which the name means anyway."""
    repository, revision = locate(name)
    return repository if revision == _PINS.get(repository) else name


def obstacle(name: str) -> str | None:
    """Why the model is out of reach, or None if it is on disk or the hub answers."""
    if Path(name).expanduser().is_dir():
        return None
    import huggingface_hub as hub
    from huggingface_hub.errors import HFValidationError, OfflineModeIsEnabled

    name, revision = locate(name)
    try:
        url = hub.hf_hub_url(name, "config.json", revision=revision)
    except HFValidationError:
        return "there is no such folder, and it is not the name of a model on the hub"
    # sentence-transformers looks for a bare name under its own organisations.
    names = [name] if "/" in name else [name, f"sentence-transformers/{name}", f"cross-encoder/{name}"]
    files = ("config.json", "modules.json")
    if any(hub.try_to_load_from_cache(repo, file, revision=revision) for repo in names for file in files):
        return None
    try:
        hub.get_session().head(url, timeout=_PROBE_SECONDS)
    except OfflineModeIsEnabled:
        return "it is not on this machine, and HF_HUB_OFFLINE forbids downloading it"
    except Exception as error:  # The client's transport, and so its errors, differ between its releases.
        return f"it is not on this machine, and the model hub cannot be reached ({type(error).__name__})"
    return None
