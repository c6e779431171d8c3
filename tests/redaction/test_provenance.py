import shutil

from redaction import Config
from redaction.provenance import models_fingerprint


def test_the_fingerprint_follows_the_contents_and_not_the_place(tmp_path):
    moved = Config(rewriter=str(shutil.copytree(Config().rewriter, tmp_path / "elsewhere")))
    (tmp_path / "elsewhere" / "README.md").write_text("Another model card")
    assert models_fingerprint(moved) == models_fingerprint(Config())
    (tmp_path / "elsewhere" / "adapter_model.safetensors").write_bytes(b"other weights")
    assert models_fingerprint(moved) != models_fingerprint(Config())
    assert models_fingerprint(Config(rewriter="one/model")) != models_fingerprint(Config(rewriter="another/model"))
