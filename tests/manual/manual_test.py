"""manual_test.py PROGRAM: runs the commands that the manual shows, and follows its links."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "third_party/README.md", *sorted(ROOT.glob("docs/*.md"))]
PROGRAM = sys.argv[1]

# The files that the examples name.
CHARACTERS = ["hero.fbx"]
CLIPS = ["wave.fbx", "clips/walk.fbx", "clips/run.fbx"]
SCRIPT_VERBS = {"build", "package", "test", "bench"}
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def run(arguments: list[str], folder: Path) -> subprocess.CompletedProcess[str]:
    environment = {**os.environ, "XDG_CONFIG_HOME": str(folder), "LC_ALL": "C"}
    for display in ("DISPLAY", "WAYLAND_DISPLAY"):
        environment.pop(display, None)
    return subprocess.run(
        [PROGRAM, *arguments], cwd=folder, env=environment, capture_output=True, encoding="utf-8"
    )


def make_inputs(folder: Path) -> None:
    (folder / "clips").mkdir()
    for file in CHARACTERS:
        run(["convert", "builtin", "-o", file], folder).check_returncode()
    for seed, file in enumerate(CLIPS):
        routine = ["random", "builtin", "--seed", str(seed), "--poses", "2", "--bpm", "60"]
        run([*routine, "-o", file], folder).check_returncode()


def commands_in(text: str) -> Iterator[list[str]]:
    """The arguments of each example. Inline, only `./run` starts one: the rest are mentions."""
    blocks = [body for language, body in BLOCK.findall(text) if language == "sh"]
    inline = re.findall(r"`(\./run\b[^`]*)`", BLOCK.sub("", text))
    for line in [*"".join(blocks).splitlines(), *inline]:
        words = shlex.split(line, comments=True)
        if words[:1] in (["./run"], ["elbowroom"]) and "ARGUMENTS" not in words:
            yield words[1:]


def opens_editor(arguments: list[str]) -> bool:
    return not arguments or bool(Path(arguments[0]).suffix)


def fault_of(arguments: list[str], folder: Path) -> str | None:
    if SCRIPT_VERBS.intersection(arguments[:1]):
        known = f"  {arguments[0]})" in (ROOT / "run").read_text(encoding="utf-8")
        return None if known else "./run has no such verb"
    if any(word.startswith("../shared/") for word in arguments):
        return None  # The corpus is no part of the project.
    if opens_editor(arguments) and sys.platform != "linux":
        return None  # There it would find a display.
    expanded = []
    for word in arguments:
        expanded += sorted(map(str, folder.glob(word))) if "*" in word else [word]
    done = run(expanded, folder)
    if opens_editor(arguments):
        # The window tests go further. Here it must get as far as asking for a display.
        is_right = "there is no display" in done.stderr
        is_right &= all((folder / word).exists() for word in arguments)
    elif "ffmpeg" in done.stderr and not shutil.which("ffmpeg"):
        print("skipped, since there is no ffmpeg:", *arguments)
        is_right = True
    else:
        is_right = done.returncode in (0, 1)  # With 1, it has found clipping.
        if "-o" in arguments:
            is_right &= (folder / arguments[arguments.index("-o") + 1]).exists()
    return None if is_right else f"status {done.returncode}: {done.stderr.strip()}"


def anchors_in(page: Path) -> set[str]:
    text = BLOCK.sub("", page.read_text(encoding="utf-8"))
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path, text: str) -> Iterator[str]:
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", BLOCK.sub("", text)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors_in(target)):
            yield link


def main() -> None:
    faults = []
    done: set[str] = set()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        make_inputs(folder)
        for page in PAGES:
            text = page.read_text(encoding="utf-8")
            faults += [f"{page.name}: {link} leads nowhere" for link in broken_links(page, text)]
            for arguments in commands_in(text):
                line = shlex.join(arguments)
                if line not in done and (fault := fault_of(arguments, folder)):
                    faults.append(f"{page.name}: {line}: {fault}")
                done.add(line)
    print(f"{len(done)} commands in {len(PAGES)} pages")
    if faults or not done:
        sys.exit("\n".join(faults) or "no command was found")


main()
