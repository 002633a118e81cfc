import pytest

from pca_symbolic.errors import InputError


def table(unit):
    return f"mark,a,b\n50{unit},1,2\n６１{unit},4,3\n7{unit},9,9\n"


@pytest.mark.parametrize("unit", ["点", "分", "円", " cm", "kg", "g", "℃", "°C", " km/h", "㎏", " m2", " points"])
def test_numbers_with_a_unit_are_refused_unless_left_out(read, unit):
    with pytest.raises(InputError, match=f'line 2, column "mark": "50{unit}" is a number with a unit'):
        read(table(unit))
    assert read(table(unit), columns=["a", "b"]).variables == ("a", "b")


@pytest.mark.parametrize("suffix", ["組", "年", "th", "A", "番", "回目"])
def test_ordinals_and_classes_are_labels(read, suffix):
    assert read(table(suffix)).labels[0] == f"50{suffix}"
