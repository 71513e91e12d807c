"""Sentence vectors from a small local model, and the compact forms in which they are kept."""

import os
import subprocess
import sys
import threading
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from paramemd.errors import Problem
from paramemd.search.words import STOP_WORDS

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import CompiledTokenizer

Vectors: TypeAlias = NDArray[np.float32]

MODEL = "Xenova/all-MiniLM-L6-v2"
WEIGHTS = "onnx/model_quantized.onnx"
TOKENIZER = "tokenizer.json"
DIMENSIONS = 384
WORD_DIMENSIONS = 256
"""The signs of this many of a word's dimensions rank as well as all of its numbers do."""
MAX_TOKENS = 128
MAX_CHARACTERS = 2000
FETCH_SECONDS = 900

_DOWNLOAD = "import sys, huggingface_hub as hub; [hub.hf_hub_download(sys.argv[1], name) for name in sys.argv[2:]]"


class Meaning(NamedTuple):
    vector: Vectors
    words: dict[str, Vectors]
    """A vector for each telling word, as it is used in this text."""
    familiar: bool
    """Whether the model has most of the words in one or two pieces. Others it can only compare by their spelling."""


class Embedder:
    def __init__(self) -> None:
        self._cache = _hub_cache()
        self._lock = threading.Lock()
        self._model: tuple[CompiledTokenizer, InferenceSession] | None = None
        self._recent = lru_cache(maxsize=1024)(self.embed)

    @property
    def ready(self) -> bool:
        """Whether `embed` can work without a download."""
        return self._model is not None or self._snapshot() is not None

    def fetch(self) -> None:
        """Download the model into the hub's cache. A child process does it, and takes the client's memory with it."""
        if self.ready:
            return
        command = [sys.executable, "-P", "-c", _DOWNLOAD, MODEL, TOKENIZER, WEIGHTS]
        quiet = {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1"}
        environment = {**os.environ, **quiet, "HF_HUB_CACHE": str(self._cache)}
        try:
            done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=FETCH_SECONDS)
            cause = done.stderr.strip().rpartition("\n")[2] or "no reason given"
        except subprocess.TimeoutExpired:
            cause = f"not done after {FETCH_SECONDS} s"
        if not self.ready:
            raise Problem(f"Could not download {MODEL} ({cause}). Check the network, or set HF_ENDPOINT to a mirror.")

    def embed(self, text: str) -> Vectors:
        """One unit vector. Texts go singly because a batch changes what a quantised model gives for each."""
        return unit(self._run(text)[1].sum(axis=0))

    def similarity(self, one: str, other: str) -> float:
        """The cosine of two texts, or 0 while there is no model."""
        return float(self._recent(one) @ self._recent(other)) if self.ready else 0.0

    def read(self, text: str) -> Meaning:
        """The vector that `embed` gives, and what else the same run of the model tells."""
        pieces, states = self._run(text)
        starts = [at for at, piece in enumerate(pieces) if not piece.startswith("##")]
        words: dict[str, Vectors] = {}
        known = broken = 0
        for start, end in pairwise(starts):
            word = "".join(pieces[start:end]).replace("##", "")
            if len(word) > 1 and word.isalpha() and word not in STOP_WORDS:
                words[word] = states[start:end].sum(axis=0) + words.get(word, 0)
                known += end - start <= 2
                broken += end - start > 2
        return Meaning(unit(states.sum(axis=0)), words, known > 0 and known >= broken)

    def _run(self, text: str) -> tuple[list[str], Vectors]:
        tokenizer, session = self._load()
        ids = tokenizer.encode(text[:MAX_CHARACTERS].encode(errors="replace").decode()).ids
        batch = np.array([ids], dtype=np.int64)
        inputs = {"input_ids": batch, "attention_mask": np.ones_like(batch), "token_type_ids": np.zeros_like(batch)}
        return [tokenizer.id_to_token(number) or "" for number in ids], session.run(None, inputs)[0][0]

    def _snapshot(self) -> Path | None:
        snapshots = self._cache / f"models--{MODEL.replace('/', '--')}" / "snapshots"
        complete = (file.parent for file in snapshots.glob(f"*/{TOKENIZER}") if (file.parent / WEIGHTS).exists())
        return min(complete, default=None)

    def _load(self) -> "tuple[CompiledTokenizer, InferenceSession]":
        with self._lock:
            if self._model is None:
                folder = self._snapshot()
                if folder is None:
                    raise Problem(f"{MODEL} is not downloaded yet. `paramemd run` fetches it.")
                self._model = _open_tokenizer(folder / TOKENIZER), _open_session(folder / WEIGHTS)
            return self._model


def unit(vectors: Vectors) -> Vectors:
    """Scale along the last axis to length 1. A zero vector stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    scaled: Vectors = vectors / np.maximum(lengths, np.float32(1e-9))[..., None]
    return scaled


def quantise(vectors: Vectors) -> NDArray[np.int8]:
    """Each vector uses the whole range. Its scale need not be kept, since its length is known to be 1."""
    levels: NDArray[np.int8] = np.rint(vectors * (127 / np.abs(vectors).max(axis=-1, keepdims=True))).astype(np.int8)
    return levels


def dequantise(levels: NDArray[np.int8]) -> Vectors:
    return unit(levels.astype(np.float32))


def signs(vectors: NDArray[np.float32 | np.int8]) -> bytes:
    """One bit for each dimension, which is enough to compare by roughly."""
    return np.packbits(vectors > 0).tobytes()


def as_stored(vectors: Vectors) -> Vectors:
    """What `Index.vectors` gives back for these vectors, so that training can see the same."""
    return dequantise(quantise(vectors))


def _hub_cache() -> Path:
    """Where huggingface_hub keeps models. Asking the library would cost every command its import."""
    caches = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    home = os.environ.get("HF_HOME") or f"{caches}/huggingface"
    return Path(os.environ.get("HF_HUB_CACHE") or f"{home}/hub").expanduser()


@cache
def _open_tokenizer(path: Path) -> "CompiledTokenizer":
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(path)
    tokenizer.padding = None
    tokenizer.truncation = Truncation(max_length=MAX_TOKENS)
    return tokenizer.compile()


@cache
def _open_session(path: Path) -> "InferenceSession":
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # With one thread the caller does the work, and there is no pool to spin while idle.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Both would keep buffers for every length of text that was ever seen.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
