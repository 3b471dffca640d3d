"""What takes the place of OpenCV, Pillow and onnxruntime in the browser."""

import ast
import inspect
import io
import pickle
import zipfile

import numpy as np
import pytest

from lastbone.camera import imaging
from lastbone.hosts.pocket import bytecode
from lastbone.hosts.pocket.bytecode import HERE, PACKAGE, STAND_INS

IN_PYODIDE = """
import pickle, sys
from pyodide.code import run_js
script = open("/code/pixels.js").read().replace("export ", "")
sys.modules["browser"] = run_js(f"(() => {{ {script}; return {{ resize, warp }}; }})()")
sys.path.insert(0, "/code")
import imaging
crop = lambda image: image[3:-5, 7:-2]
calls = pickle.load(open("/code/calls", "rb"))
answers = [getattr(imaging, name)(crop(first) if cut else first, *rest) for name, cut, first, *rest in calls]
with open("/code/answers", "wb") as file:
    pickle.dump(answers, file)
"""


def signatures(path):
    return {
        node.name: ast.unparse(node.args) if isinstance(node, ast.FunctionDef) else "class"
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.name.startswith("_")
    }


@pytest.mark.parametrize("module", sorted(STAND_INS))
def test_a_stand_in_has_every_function_of_the_module_that_it_replaces(module):
    stand_in = HERE / "phone" / module.rpartition("/")[2]
    assert signatures(PACKAGE / module).items() <= signatures(stand_in).items()


def box(rng, spread=60):
    angle, size = rng.uniform(0, 7), rng.uniform(6, 22) * rng.choice([-1, 1])
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    corners = np.array([(-0.5, -1), (0.5, -1), (0.5, 1), (-0.5, 1)]) * (size, abs(size))
    return corners @ turn + rng.uniform(0, spread, 2)


def calls(rng):
    """Each is a function's name, whether its picture is cut from a larger one, and its arguments."""
    photo = imaging.gaussian_blurred(rng.integers(0, 256, (121, 163, 3), np.uint8), 1)
    floats = photo.astype(np.float32)
    for cut in (False, True):
        for size in ((77, 56), (20, 15), (120, 100), (300, 200), (1, 1)):
            yield from (("resized", cut, image, size) for image in (photo, photo[..., 0].copy(), floats))
        even = photo[:120, :161] if cut else photo[:120, :162]
        yield "resized", cut, even, (76, 56) if cut else (81, 60)
        for shift in (-20, 30, 130):
            warp = np.array([[0.9, 0.3, shift], [-0.2, 1.1, shift / 2], [1e-3, -1e-3, 1]])
            yield "warped", cut, photo, warp, 48
        yield from (("amplified", cut, photo, gain) for gain in (0.93, 2.5))
        yield from (("box_blurred", cut, image, 2) for image in (floats, floats[..., 0].copy()))
        yield "box_blurred", cut, floats, 15
        yield "gaussian_blurred", cut, floats, 0.8
    for _ in range(12):
        blobs = imaging.gaussian_blurred(rng.random((60, 80), np.float32), 2.5) > 0.5
        yield "patches", False, blobs, int(rng.integers(2, 7))
        yield "patches", False, blobs, 4
        yield "covering", False, [box(rng) for _ in range(3)], (70, 50), 1, rng.choice([0, 1.2, 4, 20])
        yield "shared_area", False, box(rng, 15), box(rng, 15)
    yield "patches", False, np.ones((30, 30), bool), 4
    yield "patches", False, np.zeros((30, 30), bool), 4


def described(patches):
    return sorted((sorted({*map(tuple, edge.tolist())}), area) for edge, area, _ in patches)


def box_areas(patches):
    return sorted(np.linalg.norm(box[1] - box[0]) * np.linalg.norm(box[2] - box[1]) for *_, box in patches)


def test_the_image_operations_give_what_opencv_gives():
    asked = list(calls(np.random.default_rng(1)))
    public = {name for name, _ in inspect.getmembers(imaging, inspect.isfunction) if name[0] != "_"}
    assert {name for name, *_ in asked} == public
    with zipfile.ZipFile(io.BytesIO(bytecode.numpy())) as numpy:
        files = {name: numpy.read(name) for name in numpy.namelist()}
    files |= {
        "calls": pickle.dumps(asked),
        "pixels.js": (HERE / "assets/pixels.js").read_bytes(),
        "imaging.py": (HERE / "phone/imaging.py").read_bytes(),
        "lastbone/camera/arrays.py": (PACKAGE / "camera/arrays.py").read_bytes(),
    }
    answers = pickle.loads(bytecode.in_pyodide(IN_PYODIDE, files)[0]["answers"])

    for (name, cut, first, *rest), ours in zip(asked, answers, strict=True):
        theirs = getattr(imaging, name)(first[3:-5, 7:-2] if cut else first, *rest)
        if name == "patches":
            assert described(ours) == described(theirs)
            assert box_areas(ours) == pytest.approx(box_areas(theirs), rel=1e-4)
        elif name == "shared_area":
            assert ours == pytest.approx(theirs, abs=1e-4)
        else:
            assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype), name
            apart = np.abs(ours.astype(float) - theirs)
            if name == "covering":
                assert apart.sum() <= 0.05 * theirs.sum()
            else:
                limit = {"resized": 1 if ours.ndim == 3 else 2, "warped": 3}.get(name, 1e-3)
                assert apart.max() <= limit and apart.mean() < 0.5, (name, rest)
