"""The files and pages that say how to run bioqa name only what exists, and leave nothing out."""

import re
import tomllib
from pathlib import Path

import yaml

from bioqa import Settings
from bioqa.cli.main import build_parser

ROOT = Path(__file__).parents[1]
REFERENCE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text(encoding="utf-8"))["services"]


def test_the_reference_lists_every_setting_and_no_other():
    names = re.findall(r"^\| (`.*?) \|", REFERENCE.partition("## Settings")[2], re.MULTILINE)
    assert set(re.findall(r"`(\w+)`", " ".join(names))) == set(Settings.model_fields)


def test_the_reference_lists_every_command():
    commands = re.findall(r"^    (\w+)", build_parser().format_help(), re.MULTILINE)
    assert "migrate" in commands
    assert [command for command in commands if f"`bioqa {command}" not in REFERENCE] == []


def test_the_compose_file_gives_valid_settings_and_holds_no_password(monkeypatch):
    environment = SERVICES["server"]["environment"]
    for name, value in environment.items():
        if name.startswith("BIOQA_"):
            assert name.removeprefix("BIOQA_").lower() in Settings.model_fields
            monkeypatch.setenv(name, re.sub(r"\$\{\w+:(?:-(.*)|\?.*)\}", lambda found: found[1] or "", value))
    settings = Settings()
    assert (settings.workers, settings.auth) == (2, None)
    assert settings.database_url.get_secret_value() == "postgresql://bioqa@database/bioqa"
    assert environment["PGPASSWORD"] == SERVICES["database"]["environment"]["POSTGRES_PASSWORD"]
    assert all(":?" in environment[name] for name in ("PGPASSWORD", "BIOQA_OWNER_AUTH"))
    assert [port for service in SERVICES.values() for port in service.get("ports", [])] == ["127.0.0.1:7860:7860"]


def test_the_image_has_extras_that_exist():
    extras = set(re.search(r"ARG EXTRAS=(\S+)", (ROOT / "Dockerfile").read_text(encoding="utf-8"))[1].split(","))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert {"postgres"} <= extras <= set(project["optional-dependencies"])
