import os
import subprocess
import sys


def test_redirected_output_is_utf_8_whatever_the_systems_code_page():
    command = [sys.executable, "-m", "tatami_maker", "generate", "oku", "3x3", "--title", "畳 ◢ μ"]
    result = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert "畳 ◢ μ" in result.stdout.decode()
