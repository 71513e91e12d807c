import re
from pathlib import Path

import pytest

from paramemd.errors import StartRefused
from paramemd.settings import Settings, load_settings

EXAMPLE = Path(__file__).parents[1] / "config/config.example.toml"


@pytest.fixture
def environ(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.toml").touch()
    return {"PARA_CONFIG": str(tmp_path / "config.toml"), "PARA_WORKSPACE": "~/.openclaw/workspace"}


def test_flags_beat_the_environment_which_beats_the_file(environ):
    Path("config.toml").write_bytes(b"\xef\xbb\xbfHot-Days = 1\r\nwarm_days = 11\r\nmodel = 'a'\r\n")
    settings = load_settings({"model": "c"}, environ | {"PARA_WARM_DAYS": " 12 ", "PARA_MODEL": "b"})
    assert (settings.hot_days, settings.warm_days, settings.model) == (1, 12, "c")


def test_the_example_config_has_every_setting_at_its_default(environ):
    defaults = load_settings(environ=environ)
    lines = re.findall(r"^# (\w+ = .*)", EXAMPLE.read_text(), re.MULTILINE)
    assert {line.split()[0] for line in lines} == set(Settings.__struct_fields__)
    Path("config.toml").write_text("\n".join(line for line in lines if not line.startswith("socket")))
    assert load_settings(environ=environ) == defaults


def test_the_workspace_is_found_above_the_current_folder(environ, tmp_path, monkeypatch):
    with pytest.raises(StartRefused, match="paramemd init"):
        load_settings(environ={})
    (tmp_path / "agent/memory/daily").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "agent/memory/daily")
    assert load_settings(environ={}).workspace == (tmp_path / "agent").resolve()


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("PARA_HOT_DAYS", "a week"),
        ("PARA_WARM_DAYS", "3"),
        ("PARA_EXTRACTOR", "magic"),
        ("PARA_DIR", "~nobody-here/para"),
        ("PARA_OLLAMA_URL", "localhost"),
        ("PARA_FULL_DECAY_AT", "someday 25:00"),
    ],
)
def test_a_bad_value_names_its_key(environ, key, value):
    with pytest.raises(StartRefused, match=key):
        load_settings(environ=environ | {key: value})


@pytest.mark.parametrize(("text", "cause"), [("hot_dais = 3", "hot_dais"), ("hot_days = = 3", "line 1")])
def test_a_bad_config_file_names_the_cause(environ, text, cause):
    Path("config.toml").write_text(text)
    with pytest.raises(StartRefused, match=cause):
        load_settings(environ=environ)
