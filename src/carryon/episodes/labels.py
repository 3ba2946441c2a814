"""What operators say of an episode afterwards. It lies beside the arrays, whose digests stay valid."""

import json
import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from carryon.config.storage import private_opener
from carryon.episodes.format import read_attributes
from carryon.errors import CarryOnError

LABELS_FILE = "labels.jsonl"


def add_label(episode: Path | str, operator: str, **values: Any) -> None:
    """Appends, so that an earlier label is overruled but not lost. `success` overrules the judge."""
    path = Path(episode)
    read_attributes(path)
    entry = {"operator": operator, "labelled_at": datetime.now(UTC).isoformat(timespec="seconds"), **values}
    with open(path / LABELS_FILE, "a", encoding="utf-8", opener=private_opener) as file:
        file.write(json.dumps(entry) + "\n")
        file.flush()
        os.fsync(file.fileno())  # a person's judgement cannot be recomputed


def read_labels(episode: Path) -> dict[str, Any]:
    """The latest value of each label."""
    try:
        lines = (episode / LABELS_FILE).read_text(encoding="utf-8-sig").split("\n")
        return {key: value for line in lines if line.strip() for key, value in json.loads(line).items()}
    except FileNotFoundError:
        return {}
    except (ValueError, AttributeError) as error:
        raise CarryOnError(f"{episode / LABELS_FILE} is damaged: each line must be a JSON object.") from error
