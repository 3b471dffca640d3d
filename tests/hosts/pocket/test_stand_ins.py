"""The browser's operations on pixels, run in Pyodide, against OpenCV's."""

import io
import pickle
import zipfile

import cv2
import numpy as np

from lastbone.camera.photo import Photo
from lastbone.hosts.pocket import bytecode
from lastbone.hosts.pocket.bytecode import HERE, PACKAGE
from lastbone.native.photo import NativePhoto

IN_PYODIDE = """
import pickle, sys
from pyodide.code import run_js
script = open("/code/pixels.js").read().replace("export ", "")
sys.modules["browser"] = run_js(f"(() => {{ {script}; return {{ resize, warp }}; }})()")
sys.path.insert(0, "/code")
from photo import BrowserPhoto
crop = lambda image: image[3:-5, 7:-2]
calls = pickle.load(open("/code/calls", "rb"))
answers = [getattr(BrowserPhoto, name)(crop(a) if cut else a, *rest) for name, cut, a, *rest in calls]
with open("/code/answers", "wb") as file:
    pickle.dump(answers, file)
"""


def calls(rng):
    """Each is a method's name, whether its picture is cut from a larger one, and its arguments."""
    photo = cv2.GaussianBlur(rng.integers(0, 256, (121, 163, 3), np.uint8), (0, 0), 1)
    for cut in (False, True):
        yield from (
            ("resized", cut, photo, size) for size in ((77, 56), (20, 15), (120, 100), (300, 200), (1, 1))
        )
        even = photo[:120, :161] if cut else photo[:120, :162]
        yield "interpolated", cut, even, (76, 56) if cut else (81, 60)
        for shift in (-20, 30, 130):
            warp = np.array([[0.9, 0.3, shift], [-0.2, 1.1, shift / 2], [1e-3, -1e-3, 1]])
            yield "warped", cut, photo, warp, 48
        yield from (("amplified", cut, photo, gain) for gain in (0.93, 2.5))


def test_the_image_operations_give_what_opencv_gives():
    asked = list(calls(np.random.default_rng(1)))
    assert {name for name, *_ in asked} >= Photo.__abstractmethods__ - {"jpeg"}
    with zipfile.ZipFile(io.BytesIO(bytecode.numpy())) as numpy:
        files = {name: numpy.read(name) for name in numpy.namelist()}
    files |= {
        "calls": pickle.dumps(asked),
        "pixels.js": (HERE / "assets/pixels.js").read_bytes(),
        "photo.py": (HERE / "phone/photo.py").read_bytes(),
        **{
            f"lastbone/camera/{name}": (PACKAGE / "camera" / name).read_bytes()
            for name in ("arrays.py", "photo.py", "shapes.py")
        },
    }
    answers = pickle.loads(bytecode.in_pyodide(IN_PYODIDE, files)[0]["answers"])

    for (name, cut, first, *rest), ours in zip(asked, answers, strict=True):
        theirs = getattr(NativePhoto, name)(first[3:-5, 7:-2] if cut else first, *rest)
        assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype), name
        apart = np.abs(ours.astype(float) - theirs)
        assert apart.max() <= {"warped": 3, "amplified": 0}.get(name, 1) and apart.mean() < 0.5, (name, rest)
