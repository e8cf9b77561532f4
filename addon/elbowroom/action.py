"""Hands an armature's action to Elbowroom, and keys what comes back into a copy of it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import bpy
from mathutils import Matrix, Quaternion

from .program import FixError
from .results import Track

Pose = dict[str, Matrix]  # By bone, in the armature's space.

# Above the rounding of a trip through two files, and far below what can be seen.
SAME_ANGLE = math.radians(0.05)
SAME_PLACE = 1e-4  # Of the skeleton's size.


def armature_of(mesh: bpy.types.Object) -> bpy.types.Object | None:
    """By its modifier, or else as its parent, which is how rigid parts are attached."""
    armature = mesh.find_armature()
    while armature is None and mesh.parent is not None:
        mesh = mesh.parent
        armature = mesh if mesh.type == "ARMATURE" else None
    return armature


def frames_of(armature: bpy.types.Object) -> range:
    animation = armature.animation_data
    if animation is None or animation.action is None:
        raise FixError(f"'{armature.name}' has no action. Choose one in the Action Editor")
    if animation.use_tweak_mode:
        raise FixError("Leave the NLA editor's tweak mode first")
    if armature.data.pose_position == "REST":
        raise FixError(f"'{armature.name}' is in Rest Position. Set it to Pose Position")
    first, last = (round(frame, 2) for frame in animation.action.frame_range)
    if first < 0:
        raise FixError("The action starts before frame 0. Move its keys later")
    return range(math.floor(first), math.ceil(last) + 1)


@contextmanager
def keeping_time(scene: bpy.types.Scene) -> Iterator[None]:
    start, end = scene.frame_start, scene.frame_end
    frame, subframe = scene.frame_current, scene.frame_subframe
    try:
        yield
    finally:
        scene.frame_start, scene.frame_end = start, end
        scene.frame_set(frame, subframe=subframe)


def visible_meshes(armature: bpy.types.Object) -> list[bpy.types.Object]:
    return [
        mesh
        for mesh in bpy.context.view_layer.objects
        if mesh.type == "MESH" and mesh.visible_get() and armature_of(mesh) == armature
    ]


@contextmanager
def unskinned(armature: bpy.types.Object) -> Iterator[None]:
    """Skinning is nearly all the cost of going to a frame."""
    meshes = visible_meshes(armature)
    shown = [modifier for mesh in meshes for modifier in mesh.modifiers if modifier.show_viewport]
    try:
        for modifier in shown:
            modifier.show_viewport = False
        yield
    finally:
        for modifier in shown:
            modifier.show_viewport = True


def export(
    context: bpy.types.Context, armature: bpy.types.Object, frames: range, file: Path
) -> None:
    """FBX, since that exporter keeps the bones' axes and its options are alike in all versions."""
    meshes = visible_meshes(armature)
    if not meshes:
        raise FixError(f"'{armature.name}' moves no visible mesh, so it has no skin to clip")
    if "io_scene_fbx" not in context.preferences.addons:
        raise FixError("Switch on Blender's FBX add-on, which this one needs")
    scene = context.scene
    with keeping_time(scene), context.temp_override(selected_objects=[armature, *meshes]):
        scene.frame_start, scene.frame_end = frames[0], frames[-1]
        bpy.ops.export_scene.fbx(
            filepath=str(file),
            use_selection=True,
            add_leaf_bones=False,
            bake_anim_use_all_actions=False,
            bake_anim_use_nla_strips=False,
            bake_anim_simplify_factor=0,
        )


def sample(scene: bpy.types.Scene, armature: bpy.types.Object, frames: range) -> list[Pose]:
    poses = []
    with keeping_time(scene), unskinned(armature):
        for frame in frames:
            scene.frame_set(frame)
            poses.append({bone.name: bone.matrix.copy() for bone in armature.pose.bones})
    return poses


def from_parent(bone: bpy.types.Bone, pose: Pose) -> Matrix:
    own = pose[bone.name]
    return pose[bone.parent.name].inverted_safe() @ own if bone.parent else own


class Comparison:
    def __init__(self, armature: bpy.types.Object) -> None:
        heads = [bone.head_local for bone in armature.data.bones]
        self.size = max((head - heads[0]).length for head in heads)

    def turned(self, a: Matrix, b: Matrix) -> bool:
        turn = a.to_quaternion().rotation_difference(b.to_quaternion())
        return bool(2 * math.hypot(turn.x, turn.y, turn.z) > SAME_ANGLE)

    def moved(self, a: Matrix, b: Matrix) -> bool:
        return bool((a.translation - b.translation).length > SAME_PLACE * self.size)


def fixed_poses(
    armature: bpy.types.Object, poses: list[Pose], motion: dict[str, Track]
) -> list[Pose]:
    """A bone that the file lacks follows its parent, and each keeps its scale."""
    bones = sorted(armature.data.bones, key=lambda bone: len(bone.parent_recursive))
    # The file's unit is not the armature's, but the fix changes no bone's length.
    unit = median(
        from_parent(bone, poses[0]).translation.length / length
        for bone in bones
        if bone.name in motion and (length := motion[bone.name].translations[0].length) > 1e-6
    )
    fixed: list[Pose] = [{} for _ in poses]
    for bone in bones:
        track = motion.get(bone.name)
        for index, pose in enumerate(fixed):
            local = from_parent(bone, poses[index])
            if track is not None:
                place = track.translations[index] * unit
                local = Matrix.LocRotScale(place, track.rotations[index], local.to_scale())
            pose[bone.name] = pose[bone.parent.name] @ local if bone.parent else local
    return fixed


def basis(bone: bpy.types.Bone, pose: Pose) -> Matrix:
    """What the bone's own channels must hold, whichever of its parent's motions it inherits."""
    parent = {}
    if bone.parent:
        parent = {
            "parent_matrix": pose[bone.parent.name],
            "parent_matrix_local": bone.parent.matrix_local,
        }
    return bone.convert_local_to_pose(pose[bone.name], bone.matrix_local, invert=True, **parent)


def axis_angle(turn: Quaternion) -> tuple[float, ...]:
    """Blender's own conversion takes an arccosine, which loses a small turn."""
    sine = math.hypot(turn.x, turn.y, turn.z)
    if sine == 0:
        return 0, 0, 1, 0
    return 2 * math.atan2(sine, turn.w), turn.x / sine, turn.y / sine, turn.z / sine


def rotation_keys(
    bone: bpy.types.PoseBone, bases: list[Matrix]
) -> tuple[str, list[tuple[float, ...]]]:
    """Each key is the form nearest to the one before, so that the bone doesn't spin between."""
    mode = bone.rotation_mode
    if mode not in ("QUATERNION", "AXIS_ANGLE"):
        eulers = [bone.rotation_euler]
        for matrix in bases:
            eulers.append(matrix.to_euler(mode, eulers[-1]))
        return "rotation_euler", [tuple(euler) for euler in eulers[1:]]
    turns = [bone.rotation_quaternion]
    for matrix in bases:
        turn = matrix.to_quaternion()
        turns.append(turn if turn.dot(turns[-1]) >= 0 else -turn)
    if mode == "QUATERNION":
        return "rotation_quaternion", [tuple(turn) for turn in turns[1:]]
    return "rotation_axis_angle", [axis_angle(turn) for turn in turns[1:]]


def replace_keys(
    bone: bpy.types.PoseBone, frames: range, channel: str, keys: list[tuple[float, ...]]
) -> None:
    animation = bone.id_data.animation_data
    if hasattr(animation, "action_slot"):  # From Blender 4.4, an action has layers and slots.
        curves = animation.action.layers[0].strips[0].channelbag(animation.action_slot).fcurves
    else:
        curves = animation.action.fcurves
    bone.keyframe_insert(channel, frame=frames[0], group=bone.name)  # It makes any missing curve.
    for index, values in enumerate(zip(*keys, strict=True)):
        curve = curves.find(bone.path_from_id(channel), index=index)
        points = curve.keyframe_points
        for old in reversed(range(len(points))):
            if frames[0] - 0.01 < points[old].co.x < frames[-1] + 0.01:
                points.remove(points[old], fast=True)
        points.add(len(frames))
        for point, frame, value in zip(points[-len(frames) :], frames, values, strict=True):
            point.co, point.interpolation = (frame, value), "LINEAR"
        curve.update()


def key_changes(
    armature: bpy.types.Object, frames: range, poses: list[Pose], fixed: list[Pose]
) -> None:
    """Channels that the fix left alone keep the animator's own keys."""
    compare = Comparison(armature)
    for posed in armature.pose.bones:
        bone = posed.bone
        pairs = [
            (from_parent(bone, old), from_parent(bone, new))
            for old, new in zip(poses, fixed, strict=True)
        ]
        turned = any(compare.turned(*pair) for pair in pairs)
        moved = any(compare.moved(*pair) for pair in pairs)
        # Such a bone would stay behind when its parent turns.
        turned = turned or not bone.use_inherit_rotation
        bases = [basis(bone, pose) for pose in fixed] if turned or moved else []
        if turned:
            replace_keys(posed, frames, *rotation_keys(posed, bases))
        if moved:
            replace_keys(posed, frames, "location", [tuple(each.translation) for each in bases])


def check_followed(armature: bpy.types.Object, wanted: list[Pose], shown: list[Pose]) -> None:
    compare = Comparison(armature)
    for bone in armature.data.bones:
        for a, b in zip(wanted, shown, strict=True):
            if compare.turned(from_parent(bone, a), from_parent(bone, b)):
                raise FixError(
                    f"'{bone.name}' doesn't follow its keys, because of a constraint, a driver or "
                    "the NLA's blending. Bake the action with Visual Keying and Clear Constraints"
                )


def assign(animation: bpy.types.AnimData, action: bpy.types.Action) -> None:
    slot = getattr(animation, "action_slot", None)
    animation.action = action
    if slot is not None:
        animation.action_slot = action.slots[slot.identifier]


def make_fixed_copy(
    scene: bpy.types.Scene, armature: bpy.types.Object, frames: range, motion: dict[str, Track]
) -> bpy.types.Action:
    """Makes the copy the armature's action. After a failure, all is as it was."""
    poses = sample(scene, armature, frames)
    fixed = fixed_poses(armature, poses, motion)
    animation = armature.animation_data
    original = animation.action
    bases = [bone.matrix_basis.copy() for bone in armature.pose.bones]
    copy = original.copy()
    copy.name = f"{original.name} fixed"
    try:
        assign(animation, copy)
        with keeping_time(scene):
            scene.frame_set(frames[0])
            key_changes(armature, frames, poses, fixed)
        check_followed(armature, fixed, sample(scene, armature, frames))
    except Exception:
        assign(animation, original)
        bpy.data.actions.remove(copy)
        for bone, matrix in zip(armature.pose.bones, bases, strict=True):
            bone.matrix_basis = matrix
        raise
    original.use_fake_user = True  # Or Blender would leave it out of the saved file.
    return copy
