from typing import Any

config: Any = globals()["config"]
config.environment["PASSWALK_VERIFY_STEPS"] = "1"
