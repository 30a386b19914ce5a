"""A sentence model in ONNX, with mean pooling. Importing this is slow, and so is all that it does."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from huggingface_hub.utils.tqdm import disable_progress_bars
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

MAX_TOKENS = 256


class Encoder:
    def __init__(self, model: str, cache: Path) -> None:
        disable_progress_bars()
        onnxruntime.disable_telemetry_events()
        self._tokenizer = Tokenizer.from_file(_file(model, "tokenizer.json", cache)).compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(_file(model, "onnx/model_quantized.onnx", cache), options)
        self._vector = lru_cache(4096)(self._embed)
        self._vector("A model of another kind fails here, and not in a run.")

    def similarities(self, query: str, texts: Sequence[str]) -> list[float]:
        wanted = self._embed(query)
        return [float(self._vector(each) @ wanted) for each in texts]

    def _embed(self, text: str) -> NDArray[np.float32]:
        found = self._tokenizer.encode(text, padding=None, truncation=Truncation(MAX_TOKENS))
        known = {"input_ids": found.ids, "attention_mask": found.attention_mask, "token_type_ids": found.type_ids}
        inputs = {each.name: np.array([known[each.name]], np.int64) for each in self._session.get_inputs()}
        vector: NDArray[np.float32] = self._session.run(None, inputs)[0][0].mean(axis=0)
        return vector / np.linalg.norm(vector)


def _file(model: str, name: str, cache: Path) -> str:
    """The hub is asked only for what is not here yet."""
    if Path(model).is_absolute():
        return str(Path(model, name))
    cached = try_to_load_from_cache(model, name, cache)
    return cached if isinstance(cached, str) else hf_hub_download(model, name, cache_dir=cache)
