"""mem0 with its own prompt and defaults, on paramemd's embedding model and a local store. Needs the `bench` extra."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from paramemd.search.embedder import DIMENSIONS, Embedder

CONTEXT_TOKENS = 16384
"""Its prompt alone is about 9,000 tokens. Ollama lowers this to what the model was trained for, and cuts the rest."""


class LocalEmbedder:
    def __init__(self, config: object) -> None:
        self.config = config
        self._embedder = Embedder()

    def embed(self, text: str, memory_action: str | None = None) -> list[float]:
        return self._embedder.embed(text).tolist()

    def embed_batch(self, texts: list[str], memory_action: str | None = None) -> list[list[float]]:
        return [self.embed(text) for text in texts]


def extract(note: str, url: str, model: str) -> list[str]:
    """Each note gets an empty store, which keeps mem0's prompt at its shortest."""
    with TemporaryDirectory() as folder:
        # mem0 reads these when it is imported.
        os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=folder)
        from mem0 import Memory
        from mem0.utils.factory import EmbedderFactory

        # It takes only the names of its own providers.
        EmbedderFactory.provider_to_class["fastembed"] = f"{__name__}.LocalEmbedder"
        memory = Memory.from_config(
            {
                "llm": {"provider": "ollama", "config": {"model": model, "ollama_base_url": url}},
                "embedder": {"provider": "fastembed"},
                "vector_store": {"provider": "qdrant", "config": {"path": folder, "embedding_model_dims": DIMENSIONS}},
                "history_db_path": str(Path(folder, "history.db")),
            }
        )
        return [stored["memory"] for stored in memory.add(note, user_id="owner")["results"]]
