"""Lists the edges of one kind in a scene's JSON file: `edges.py FILE KIND`."""

import json
import sys
from pathlib import Path

scene = json.loads(Path(sys.argv[1]).read_text())
nodes = {node["id"]: node for node in scene["nodes"]}


def name(node: dict[str, str]) -> str:
    return node["label"].split("(")[0] if node["op"] == "block" else node["op"]


edges = [edge for edge in scene["edges"] if edge["kind"] == sys.argv[2]]
for edge in edges:
    source, target = nodes[edge["from"]], nodes[edge["to"]]
    way = "down" if source["y"] + source["h"] <= target["y"] else "up"
    words = [name(source), "->", name(target), edge.get("label"), way]
    words += [edge.get("back") and "back", edge["status"] != "unchanged" and edge["status"]]
    print(*filter(None, words))
print(len(edges), "edges")
