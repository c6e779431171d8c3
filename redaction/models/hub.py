"""Finding a base model: in a folder, or on Hugging Face by name."""

from pathlib import Path

from redaction.config import Config
from redaction.errors import ModelError

_FILES = ["*config.json", "model*.safetensors*", "tokenizer.json", "vocab.*", "merges.txt", "special_tokens_map.json"]


def base_model_folder(name: str, config: Config) -> Path:
    """The folder that holds the model's files. They are downloaded if the user has named no folder."""
    from huggingface_hub import snapshot_download

    if Path(name).is_dir():
        return Path(name)
    if config.base_models:
        if not (folder := config.base_models / name).is_dir():
            raise ModelError(f"REPHRAIN_BASE_MODELS is set, but there is no model at {folder}.")
        return folder
    try:
        return Path(snapshot_download(name, allow_patterns=_FILES, ignore_patterns="*/*"))
    except Exception as error:
        raise ModelError(
            f"The model {name} is not a folder and could not be downloaded from Hugging Face. Check the name and the"
            f" connection, or put the model in a folder and set REPHRAIN_BASE_MODELS. ({type(error).__name__})"
        ) from error
