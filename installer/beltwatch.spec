# pyinstaller installer/beltwatch.spec  makes dist/beltwatch/, for PCs with no Python and no internet.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_dynamic_libs, copy_metadata, get_package_paths

ROOT = Path(SPECPATH).parent
# The commands are imported by name, so they must be listed.
MODULES = [
    ".".join(file.relative_to(ROOT).with_suffix("").parts) for file in (ROOT / "app/cli").glob("[a-z]*.py")
]
DATA = [(ROOT / "resources" / part, f"resources/{part}") for part in ("models", "icons", "sounds", "translations")]
# Alembic reads its scripts from files.
DATA += [(file, file.parent.relative_to(ROOT)) for file in (ROOT / "app/storage/migrations").rglob("*.py")]
DATA += [(ROOT / "docs", "docs"), *((ROOT / name, ".") for name in ("README.md", "LICENSE", "THIRD-PARTY-NOTICES.md"))]
if sys.platform == "linux":
    DATA += [(ROOT / "installer" / name, ".") for name in ("beltwatch.desktop", "beltwatch.service")]
# Each library's licence text is in its metadata.
DATA += copy_metadata("beltwatch", recursive=True)

# pylon finds its transport layers, and OpenVINO its plug-ins, only at run time.
PYLON = Path(get_package_paths("pypylon")[1])
DATA += [
    (file, file.parent.relative_to(PYLON.parent))
    for file in PYLON.rglob("*")
    if file.is_file() and file.suffix not in (".py", ".pyc")
]
UNUSED = ("tensorflow", "paddle", "pytorch", "jax", "npu")
LIBRARIES = [
    pair
    for pair in collect_dynamic_libs("openvino", search_patterns=["*.dll", "*.so", "*.so.*"])
    if not any(word in Path(pair[0]).name for word in UNUSED)
]

analysis = Analysis(
    [str(ROOT / "installer/launcher.py")],
    pathex=[str(ROOT)],
    binaries=LIBRARIES,
    datas=[(str(source), str(target)) for source, target in DATA],
    hiddenimports=MODULES,
    excludes=[
        *("inference.training", "torch", "torchvision", "timm", "onnx", "cuda", "safetensors", "PIL"),
        *("openvino.tools", "openvino_telemetry"),
        *("pytest", "mypy", "hypothesis", "matplotlib", "scipy", "tkinter", "setuptools"),
    ],
)


def is_wanted(entry):
    name, source, _ = entry
    # pylon looks for its transport layers beside its own library, so no link or copy may stand outside its folder.
    is_stray = "pypylon" in Path(source).parts and not name.startswith("pypylon")
    return "dataprocessing" not in name.lower() and not is_stray


program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="beltwatch",
    icon=str(ROOT / "resources/icons/beltwatch.ico") if sys.platform == "win32" else None,
    hide_console="hide-early" if sys.platform == "win32" else None,
)
COLLECT(program, list(filter(is_wanted, analysis.binaries + analysis.datas)), name="beltwatch")
