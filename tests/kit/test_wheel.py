"""The wheel, unpacked away from the checkout. CI also installs it into an environment of its own."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    command = [sys.executable, "-m", "build", "--wheel", "--outdir", folder, CHECKOUT]
    built = subprocess.run(command, capture_output=True, text=True)
    if built.returncode and not os.environ.get("CI") and "pip install" in built.stdout + built.stderr:
        pytest.skip("the build backend could not be downloaded")
    assert built.returncode == 0, built.stderr
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "site")
    return folder / "site"


@pytest.mark.parametrize("folder", ["models", "overlays"])
def test_presets_and_starter_puzzles_travel_with_the_wheel(site, folder):
    shipped = {path.name: path.read_bytes() for path in (site / "tatami_maker/data" / folder).glob("*.toml")}
    assert shipped == {path.name: path.read_bytes() for path in (CHECKOUT / folder).glob("*.toml")}


def test_the_wheel_makes_a_kit_without_the_checkout(site, tmp_path):
    code = (
        "from tatami_maker import design, kit, mechanism\n"
        "from tatami_maker.support import resources\n"
        "starter = design.load_design()\n"
        "kit.write_kit(kit.plan_kit(starter, 2, 2), 'kit', verdict=mechanism.check(starter, trials=0))\n"
        "print(resources.data_folder('models'))"
    )
    environment = os.environ | {"PYTHONPATH": str(site)}
    said = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment, text=True)
    assert Path(said.strip()).is_relative_to(site.resolve())
    assert (tmp_path / "kit/guide.html").is_file() and list(tmp_path.glob("kit/overlays/*.pdf"))
