"""Reads the keys of a GLB file that Elbowroom wrote.

Blender's importer would add a second armature to the scene, and choose new axes for its bones.
"""

import json
import struct
from dataclasses import dataclass
from pathlib import Path

from mathutils import Quaternion, Vector

from .program import FixError

GLTF_DEFAULTS = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1)}


@dataclass(frozen=True)
class Track:
    """A bone's place on each frame, from its parent and in its own axes."""

    translations: list[Vector]
    rotations: list[Quaternion]


def read_motion(file: Path, frame_count: int) -> dict[str, Track]:
    data = file.read_bytes()
    (json_size,) = struct.unpack_from("<I", data, 12)
    document = json.loads(data[20 : 20 + json_size])
    buffer = data[28 + json_size :]

    def rows(accessor_index: int) -> list[tuple[float, ...]]:
        accessor = document["accessors"][accessor_index]
        view = document["bufferViews"][accessor["bufferView"]]
        row = struct.Struct("<4f" if accessor["type"] == "VEC4" else "<3f")
        start = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        return list(row.iter_unpack(buffer[start : start + row.size * accessor["count"]]))

    animation = document["animations"][0]
    outputs = {}
    for channel in animation["channels"]:
        target = channel["target"]
        outputs[target["node"], target["path"]] = animation["samplers"][channel["sampler"]][
            "output"
        ]

    def values(node: int, path: str) -> list[tuple[float, ...]]:
        keys = rows(outputs[node, path]) if (node, path) in outputs else []
        if len(keys) <= 1:
            at_rest = document["nodes"][node].get(path, GLTF_DEFAULTS[path])
            return (keys or [at_rest]) * frame_count
        if len(keys) != frame_count:
            raise FixError(f"Elbowroom gave {len(keys)} frames for an action of {frame_count}")
        return keys

    return {
        node["name"]: Track(
            [Vector(translation) for translation in values(index, "translation")],
            [Quaternion((w, x, y, z)) for x, y, z, w in values(index, "rotation")],
        )
        for index, node in enumerate(document["nodes"])
    }
