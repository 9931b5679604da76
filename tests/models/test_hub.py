import re

import pytest

from bioqa import Settings
from bioqa.models.cache import model_identity
from bioqa.models.hub import locate


@pytest.mark.parametrize("role", ["embedder", "reranker", "reader", "entailer"])
def test_each_default_is_pinned_to_a_commit_and_keeps_its_stored_identity(role):
    name = getattr(Settings(), role)
    repository, commit = locate(name)
    assert re.fullmatch("[0-9a-f]{40}", commit)
    assert model_identity(name) == model_identity(f"{repository}@{commit}") == name
    assert model_identity(f"{repository}@main") == f"{repository}@main"


def test_a_revision_follows_an_at_sign_but_not_in_a_folders_name(tmp_path):
    (folder := tmp_path / "model@2").mkdir()
    assert locate("lab/model@v2") == ("lab/model", "v2")
    assert locate("lab/model") == ("lab/model", None)
    assert locate(str(folder)) == (str(folder), None)
