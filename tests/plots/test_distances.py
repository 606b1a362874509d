import numpy as np
import pytest

import regcore as rc
from regcore import plots


def test_the_two_distances_make_a_three_four_five_triangle():
    axes = plots.two_distances(rc.line(0, 0.75), 2, 4).figure().axes[0]
    step = {line.get_label(): np.diff(line.get_xydata(), axis=0) for line in axes.lines}
    assert step["vertical"][0] == pytest.approx([0, -2.5])
    assert step["perpendicular"][0] == pytest.approx([1.2, -1.6])
    assert axes.get_aspect() == 1
