"""Whether a model can be had at all. Asked before torch is imported, and without the hub client's long retries."""

from pathlib import Path

# A hub that answers at all does so well within this.
_PROBE_SECONDS = 10


def obstacle(name: str) -> str | None:
    """Why the model is out of reach, or None if it is on disk or the hub answers."""
    if Path(name).expanduser().is_dir():
        return None
    import huggingface_hub as hub
    from huggingface_hub.errors import HFValidationError, OfflineModeIsEnabled

    try:
        url = hub.hf_hub_url(name, "config.json")
    except HFValidationError:
        return "there is no such folder, and it is not the name of a model on the hub"
    # sentence-transformers looks for a bare name under its own organisations.
    names = [name] if "/" in name else [name, f"sentence-transformers/{name}", f"cross-encoder/{name}"]
    if any(hub.try_to_load_from_cache(repo, file) for repo in names for file in ("config.json", "modules.json")):
        return None
    try:
        hub.get_session().head(url, timeout=_PROBE_SECONDS)
    except OfflineModeIsEnabled:
        return "it is not on this machine, and HF_HUB_OFFLINE forbids downloading it"
    except Exception as error:  # The client's transport, and so its errors, differ between its releases.
        return f"it is not on this machine, and the model hub cannot be reached ({type(error).__name__})"
    return None
