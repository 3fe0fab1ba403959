"""The server's settings. Each is read from CIPHERLAB_ and its name in capitals."""

import os
from pathlib import Path

from pydantic import Field, PositiveFloat, PositiveInt, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "cipherlab"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CIPHERLAB_", env_ignore_empty=True)

    data_dir: Path = Field(default_factory=_default_data_dir)
    database_url: SecretStr | None = None
    broker_url: SecretStr | None = None
    admin_token: SecretStr | None = None
    worker_token: SecretStr | None = None
    examples: bool = True
    """Whether a start adds the example runs that are missing."""

    lease_seconds: PositiveFloat = 30
    """A worker silent for this long is offline, and loses its job."""
    republish_seconds: PositiveFloat = 10
    """A message counts as lost when a worker that could take it has been idle for this long."""
    max_lost_messages: PositiveInt = 30
    max_attempts: PositiveInt = 3
    max_queue_seconds: PositiveFloat = 24 * 3600
    max_run_seconds: PositiveFloat = 6 * 3600
    max_file_bytes: PositiveInt = 64 << 30
    file_seconds: PositiveFloat = 24 * 3600
    """How long uploads and outputs are kept."""
