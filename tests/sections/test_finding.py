"""What is decided about one finding."""

import pytest

from documenting import study


@pytest.mark.parametrize(
    ("table", "name", "expected"),
    [
        ("p\n0.01", "every_model_passes", True),
        ("p\n<0.01", "every_model_passes", False),  # the exact p may be under γ
        ("t,df,p\n2.1,60,.04", "p_replaced", False),  # .0399
        ("t,df,p\n2.09,60,.04", "p_replaced", False),  # .0409 rounds to .04
        ("t,df,p\n1.8,60,.04", "p_replaced", True),
        ("z,model\n3,point(3)", "above_bound", False),  # Pr(H0 | data) is .18, and the bound .49
        ("z,model\n4,point(9)", "above_bound", True),
        ("mean,sd,n,null_value\n108,14,60,100", "least_effect_null", 0),  # it is standardized
        ("estimate,se,null_value\n108,2,100", "least_effect_null", 100),
        ("p,prior_null\n0.01,0.5", "own_settings", True),
        ("p,gamma\n0.01,0.005", "own_settings", False),
    ],
)
def test_decisions(tmp_path, table, name, expected):
    assert getattr(study(tmp_path, table + "\n").view.summary.featured[0], name) == expected
