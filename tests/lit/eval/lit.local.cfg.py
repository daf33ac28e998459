from pathlib import Path
from typing import Any

config: Any = globals()["config"]
config.substitutions.append(("%{eval}", f'"{Path(__file__).parent}/Inputs/evaluate.py" %t'))
