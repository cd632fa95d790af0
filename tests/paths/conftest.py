import shutil

import pytest
from click.testing import CliRunner

from tatami_maker.cli import cli


@pytest.fixture(scope="session")
def copy_starter(tmp_path_factory):
    """Copies what a bare `tatami kit` makes into a folder. The kit is built once, when first asked for."""
    built = tmp_path_factory.mktemp("starter") / "kit"

    def copy(folder):
        if not built.exists():
            result = CliRunner().invoke(cli, ["kit", "-o", str(built)], catch_exceptions=False)
            assert result.exit_code == 0, result.stderr
        return shutil.copytree(built, folder)

    return copy
