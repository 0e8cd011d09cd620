import re
import subprocess
import sys

from support import ROOT


def test_the_learner_comes_to_beat_random_play():
    arguments = [ROOT / "examples/learner.py", "carcassonne", "--games", "80", "--test-games", "40"]
    output = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True).stdout
    (_, low_before, high_before), (_, low_after, _) = (
        [float(rate) for rate in re.findall(r"(\d+\.\d)%", line)] for line in output.splitlines()
    )
    assert low_before < 50 < high_before
    assert low_after > 50
