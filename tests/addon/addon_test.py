"""Runs inside Blender. Installs the add-on, and has Elbowroom check the actions that it makes."""

import argparse
import json
import math
import subprocess
import sys
import tempfile
import unittest
import warnings
from pathlib import Path

import bpy

parser = argparse.ArgumentParser()
parser.add_argument("program")
parser.add_argument("addon")
parser.add_argument(
    "inputs", nargs="*", default=["builtin"], help="a character, and perhaps a clip"
)
arguments = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :])
scratch = tempfile.TemporaryDirectory(prefix="add-on 'test' ")
folder = Path(scratch.name)
tempfile.tempdir = scratch.name


def run_elbowroom(*words: str | Path) -> str:
    done = subprocess.run([arguments.program, *words], capture_output=True, encoding="utf-8")
    if done.returncode not in (0, 1):
        raise RuntimeError(done.stderr)
    return done.stdout


def open_character(extension: str) -> bpy.types.Object:
    data = bpy.data
    data.batch_remove([*data.objects, *data.meshes, *data.armatures, *data.actions])
    file = folder / f"character.{extension}"
    if not file.exists():
        run_elbowroom("convert", *arguments.inputs, "-o", file)
    bpy.context.scene.render.fps = 30
    importer = bpy.ops.import_scene.fbx if extension == "fbx" else bpy.ops.import_scene.gltf
    importer(filepath=str(file))
    armature = next(each for each in data.objects if each.type == "ARMATURE")
    bpy.context.view_layer.objects.active = armature
    if arguments.inputs == ["builtin"]:
        # Blender is slow to go from frame to frame, and both hands sink in during these.
        action = armature.animation_data.action
        action.use_frame_range, action.frame_start, action.frame_end = True, 92, 108
    return armature


def clipping_frames(armature: bpy.types.Object) -> int:
    """Of what Blender plays, with none of the add-on's code."""
    scene = bpy.context.scene
    scene.frame_start, scene.frame_end = map(round, armature.animation_data.action.frame_range)
    file = folder / "played.fbx"
    bpy.ops.export_scene.fbx(
        filepath=str(file),
        bake_anim_use_all_actions=False,
        bake_anim_use_nla_strips=False,
        bake_anim_simplify_factor=0,
    )
    return int(json.loads(run_elbowroom("check", file, "--json"))["clips"][0]["clipping_frames"])


def add_empty() -> bpy.types.Object:
    empty = bpy.data.objects.new("Empty", None)
    bpy.context.scene.collection.objects.link(empty)
    return empty


def bone_named(armature: bpy.types.Object, joint: str) -> bpy.types.PoseBone:
    return next(bone for bone in armature.pose.bones if bone.name.endswith(joint))


def keys_of(action: bpy.types.Action, joint: str = "") -> list[tuple[float, ...]]:
    layers = getattr(action, "layers", None)
    curves = layers[0].strips[0].channelbags[0].fcurves if layers else action.fcurves
    return [
        tuple(point.co)
        for curve in curves
        if joint in curve.data_path
        for point in curve.keyframe_points
    ]


class AddonTest(unittest.TestCase):
    def setUp(self) -> None:
        self.preferences = bpy.context.preferences.addons["elbowroom"].preferences
        self.preferences.program = arguments.program

    def check_fix(self, armature: bpy.types.Object) -> None:
        scene, animation = bpy.context.scene, armature.animation_data
        original = animation.action
        keys = keys_of(original)
        before = clipping_frames(armature)
        self.assertGreater(before, 0)
        scene.frame_start, scene.frame_end, scene.frame_current = 3, 9, 4
        objects = set(bpy.data.objects)

        self.assertEqual(bpy.ops.elbowroom.fix_clipping(), {"FINISHED"})
        self.assertEqual((scene.frame_start, scene.frame_end, scene.frame_current), (3, 9, 4))
        self.assertEqual(set(bpy.data.objects), objects)
        self.assertTrue(all(each.show_viewport for mesh in objects for each in mesh.modifiers))
        self.assertEqual(set(bpy.data.actions) - {original}, {animation.action})
        self.assertEqual(clipping_frames(armature), 0, f"of {before}")
        self.assertEqual(keys_of(animation.action, "Pinky"), keys_of(original, "Pinky"))

        self.assertTrue(original.use_fake_user)
        self.assertEqual(keys_of(original), keys)

    def check_refusal(self, armature: bpy.types.Object, cause: str) -> None:
        original, actions = armature.animation_data.action, set(bpy.data.actions)
        with self.assertRaisesRegex(RuntimeError, cause):
            bpy.ops.elbowroom.fix_clipping()
        self.assertEqual(armature.animation_data.action, original)
        self.assertEqual(set(bpy.data.actions), actions)

    def test_an_fbx_that_is_moved_and_has_odd_names_and_rotation_modes(self) -> None:
        armature = open_character("fbx")
        holder = add_empty()
        holder.location, holder.scale = (3, -2, 0), (2, 2, 2)
        holder.rotation_euler.z = math.radians(35)
        armature.parent = holder
        armature.name = '--l\'héros "1" $(x) %s {0}'
        armature.animation_data.action.name = '揮手 "2"; \\'
        for bone in armature.data.bones:
            bone.name = '手 "q" \\:' + bone.name.rpartition(":")[2]
        mesh = next(each for each in bpy.data.objects if each.type == "MESH")
        mesh.name = bone_named(armature, "LeftArm").name
        bone_named(armature, "LeftShoulder").rotation_mode = "ZXY"
        bone_named(armature, "RightShoulder").rotation_mode = "AXIS_ANGLE"
        self.check_fix(armature)

    def test_a_glb_in_pose_mode(self) -> None:
        try:
            import numpy
        except ImportError:
            self.skipTest("Blender's glTF importer needs NumPy")
        vars(numpy).setdefault("bool", bool)  # Blender 3.4 is older than Debian's NumPy.
        armature = open_character("glb")
        bpy.ops.object.mode_set(mode="POSE")
        self.addCleanup(bpy.ops.object.mode_set, mode="OBJECT")
        self.check_fix(armature)
        self.assertEqual(armature.mode, "POSE")

    def test_a_body_that_is_sunk_in_the_floor_is_lifted_by_its_hips(self) -> None:
        armature = open_character("fbx")
        scene, hips = bpy.context.scene, bone_named(armature, "Hips")
        first, last = map(round, armature.animation_data.action.frame_range)
        middle = (first + last) // 2

        def height_on(frame: int) -> float:
            scene.frame_set(frame)
            return float((armature.matrix_world @ hips.matrix).translation.z)

        standing = {frame: height_on(frame) for frame in range(first, last + 1)}
        for frame, height in standing.items():
            scene.frame_set(frame)
            placed = armature.matrix_world @ hips.matrix
            placed.translation.z = height - 0.06 * math.sin(
                math.pi * (frame - first) / (last - first)
            )
            hips.matrix = armature.matrix_world.inverted() @ placed
            hips.keyframe_insert("location", frame=frame)
        sunk = height_on(middle)

        self.assertEqual(bpy.ops.elbowroom.fix_clipping(), {"FINISHED"})
        self.assertGreater(height_on(middle), sunk + 0.01)
        self.assertEqual(clipping_frames(armature), 0)

    def test_each_failure_gives_its_cause_and_changes_nothing(self) -> None:
        armature = open_character("fbx")
        self.preferences.program = str(folder / "missing")
        self.check_refusal(armature, "missing is not a program")
        self.preferences.program = str(Path(arguments.program).parents[1])

        bone_named(armature, "LeftHand").constraints.new("COPY_ROTATION").target = add_empty()
        self.check_refusal(armature, "doesn't follow its keys")

        bpy.ops.object.mode_set(mode="EDIT")
        for bone in list(armature.data.edit_bones):
            if "Leg" in bone.name or "Foot" in bone.name or "Toe" in bone.name:
                armature.data.edit_bones.remove(bone)
        bpy.ops.object.mode_set(mode="OBJECT")
        self.check_refusal(armature, "humanoid")

        armature.animation_data.action = None
        self.check_refusal(armature, "has no action")


warnings.simplefilter("ignore")
bpy.ops.preferences.addon_install(filepath=arguments.addon)
bpy.ops.preferences.addon_enable(module="elbowroom")
tests = unittest.defaultTestLoader.loadTestsFromTestCase(AddonTest)
passed = unittest.TextTestRunner(verbosity=2, warnings="ignore").run(tests).wasSuccessful()
scratch.cleanup()
if not passed:
    raise RuntimeError("the add-on failed its tests")
