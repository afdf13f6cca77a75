"""The optional parts of the install, and what to tell someone who lacks one."""

import sys
from importlib.util import find_spec

from ai_inkblot.errors import InkblotError

# The packages that each extra in pyproject.toml adds, by the names under which they are imported.
EXTRAS = {
    "study": {
        "gymnasium": "gymnasium",
        "jinja2": "jinja2",
        "matplotlib": "matplotlib",
        "pettingzoo": "pettingzoo",
        "scipy": "scipy",
        "statsmodels": "statsmodels",
    },
    "torch": {
        "open_clip": "open-clip-torch",
        "torch": "torch",
        "torchvision": "torchvision",
        "transformers": "transformers",
    },
    "dask": {"distributed": "distributed"},
    "parquet": {"pyarrow": "pyarrow"},
    "train": {"cv2": "opencv-python-headless", "onnx": "onnx", "resvg_py": "resvg-py", "scipy": "scipy"},
}


def has_extra(extra: str) -> bool:
    return not _missing_packages(extra)


def require_extras(what: str, *extras: str) -> None:
    """Refuses to go on without them. `what` begins the sentence, as in "A study"."""
    lacking = [extra for extra in extras if not has_extra(extra)]
    if not lacking:
        return
    named = " and ".join(f"the {extra} extra" for extra in lacking)
    # Naming the packages works whether ai-inkblot came from a clone, a wheel or a git URL.
    packages = [package for extra in lacking for package in _missing_packages(extra)]
    raise InkblotError(f"{what} needs {named}; run: {_installer()} {' '.join(packages)}")


def _missing_packages(extra: str) -> list[str]:
    return [package for module, package in EXTRAS[extra].items() if find_spec(module) is None]


def _installer() -> str:
    """The command that installs into this very environment. One that uv made has no pip."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
