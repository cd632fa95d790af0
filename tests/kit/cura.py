"""Slicing a plate as Cura does: its own reader takes the 3MF apart, and CuraEngine slices the objects."""

import json
import math
import re
import subprocess
from collections import Counter
from pathlib import Path

import numpy as np
import trimesh
from tools import require

DEFINITIONS = Path("/usr/share/cura/resources/definitions")

# Debian builds the reader for its own Python.
_READ = """
import array, json, sys, zipfile, Savitar
scene = Savitar.ThreeMFParser().parse(zipfile.ZipFile(sys.argv[1]).read("3D/3dmodel.model").decode())
print(json.dumps([
    {
        "corners": array.array("f", node.getMeshData().getFlatVerticesAsBytes()).tolist(),
        "move": node.getTransformation().split(),
        "settings": {key: getattr(entry, "value", entry) for key, entry in node.getSettings().items()},
    }
    for node in scene.getSceneNodes()
]))
"""


def run(path):
    """The G-code of a plate, on Cura's plain printer with 0.2 mm layers."""
    require("cura")
    objects = json.loads(subprocess.check_output(["/usr/bin/python3", "-c", _READ, path]))
    definitions = ["-j", DEFINITIONS / "fdmprinter.def.json", "-j", DEFINITIONS / "fdmextruder.def.json"]
    printer = (
        "layer_height=0.2 layer_height_0=0.2 material_diameter=1.75 adhesion_type=none machine_width=250"
    )
    flags = [*definitions, *(word for setting in printer.split() for word in ("-s", setting))]
    command = ["CuraEngine", "slice", *flags, "-e0", *flags]
    for number, each in enumerate(objects):
        move, stl = np.array(each["move"], float).reshape(4, 3), path.with_name(f"{number}.stl")
        corners = np.reshape(each["corners"], (-1, 3)) @ move[:3] + move[3]
        trimesh.Trimesh(corners, np.arange(len(corners)).reshape(-1, 3)).export(stl)
        settings = each["settings"]
        # Cura's window works these out for the engine. Its grid has two lines in each spacing.
        settings["infill_line_distance"] = 2 * 0.4 * 100 / float(settings["infill_sparse_density"])
        settings["initial_bottom_layers"] = settings["bottom_layers"]
        command += [
            "-l",
            stl,
            *(word for key, value in settings.items() for word in ("-s", f"{key}={value}")),
        ]
    subprocess.run([*command, "-o", path.with_suffix(".gcode")], check=True, capture_output=True)
    return path.with_suffix(".gcode").read_text()


def path_lengths(code, layer):
    """The mm of each kind of path in one layer."""
    lengths, kind, at = Counter(), "", None
    for line in code.split(f";LAYER:{layer}\n")[1].split(";LAYER:")[0].splitlines():
        kind = line[6:] if line.startswith(";TYPE:") else kind
        if move := re.match(r"G[01] .*X(\S+) Y(\S+)", line):
            to = float(move[1]), float(move[2])
            lengths[kind] += math.dist(at, to) if at and " E" in line else 0
            at = to
    return lengths


def volume(code):
    """The mm³ of filament."""
    return max(map(float, re.findall(r"^G1 .*E([\d.]+)", code, re.MULTILINE))) * math.pi * 1.75**2 / 4
