"""Masking whole documents, which can hold a secret under any key."""

from functools import lru_cache
from typing import Any

from paramemd.sources.secrets import mask


def masked(value: Any, key: str = "") -> Any:
    """A copy of a JSON value. A key counts as its value's label, as in `{"password": "..."}`."""
    if isinstance(value, dict):
        return {inner_key: masked(inner, inner_key) for inner_key, inner in value.items()}
    if isinstance(value, list):
        return [masked(inner, key) for inner in value]
    return _labelled(key, value) if isinstance(value, str) else value


@lru_cache(maxsize=1024)
def _labelled(key: str, text: str) -> str:
    label, result = f"{key}: ", mask(f"{key}: {text}")
    return result.removeprefix(label) if result.startswith(label) else mask(text)
