import subprocess
from pathlib import Path

from tests.support import needs


@needs("makensis")
def test_the_windows_installer_compiles_without_a_warning(tmp_path):
    (bundle := tmp_path / "bundle").mkdir()
    (bundle / "beltwatch.exe").write_bytes(b"MZ")
    script = Path(__file__).resolve().parents[2] / "installer/beltwatch.nsi"
    subprocess.run(
        [
            "makensis",
            "-WX",
            "-V2",
            "-INPUTCHARSET",
            "UTF8",
            f"-DBUNDLE={bundle}",
            f"-DOUT={tmp_path}/beltwatch-setup.exe",
            script,
        ],
        check=True,
    )
    assert (tmp_path / "beltwatch-setup.exe").read_bytes().startswith(b"MZ")
