import numpy as np
import pytest

from app.numbers_table import read_numbers_table
from app.site import SiteFile
from app.station.setup import with_lesson
from inference.errors import InputError
from inference.types import Edges, Line

SITE = """# Förderband 2, east drift
[belt]
width_mm = 1200  # by tape
direction = "away"

[offtrack]
warning_mm = 40
"""


@pytest.fixture
def write(tmp_path):
    def written(text, encoding="utf-8"):
        (tmp_path / "site.toml").write_bytes(text.encode(encoding))
        return tmp_path / "site.toml"

    return written


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_what_notepad_saves_is_read_and_keeps_its_comments(write, encoding):
    path = write(SITE.replace("\n", "\r\n").replace("[belt]", "[Belt]").replace('"away"', '"Away"'), encoding)
    site_file = SiteFile.load(path)
    assert (site_file.site.belt.width_mm, site_file.site.belt.direction) == (1200, "away")
    site_file.changed(
        belt={"width_mm": 1400, "numbers": [(1, 5), (2, 6.5), (3, 5)]}, offtrack={"warning_mm": None}
    ).save()
    text = path.read_text("utf-8")
    assert text.startswith("# Förderband 2, east drift\n[Belt]\nwidth_mm = 1400.0  # by tape\n")
    assert "warning_mm" not in text
    assert "camera" not in text
    assert SiteFile.load(path).site.belt.layout().length_m == 16.5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[belt]\nwidht_mm = 5", "unknown key belt.widht_mm; did you mean belt.width_mm"),
        ("width_mm = 1000", "did you mean belt.width_mm"),
        ("[belt]\nwidth_mm = -3", "belt.width_mm: must be at least 50"),
        ("[belt]\nwidth_mm = nan", "belt.width_mm"),
        ("[belt]\nnumber_spacing_m = 4,5", "not valid TOML.*line 2"),
        ("[offtrack]\nwarning_mm = 50", "need belt.width_mm"),
        ("[belt]\nwidth_mm = 900\n[offtrack]\nwarning_mm = 50\ntrip_mm = 40", "above the warning"),
        ("[belt]\nnumbers = [[1, 5], [1, 6]]", "twice"),
        ("[camera]\nturn_deg = 45", "camera.turn_deg"),
    ],
)
def test_a_mistake_is_named(write, text, cause):
    with pytest.raises(InputError, match=cause):
        SiteFile.load(write(text))


def test_a_site_comes_back_with_its_pictures(write):
    picture = np.random.default_rng(0).integers(0, 255, (90, 160, 3), np.uint8)
    site_file = with_lesson(
        SiteFile.load(write(SITE)), picture, Edges(Line((40, 0), (20, 90)), Line((120, 0), (140, 90)))
    )
    site_file.save()
    again = SiteFile.load(site_file.path)
    assert again.site == site_file.site
    assert np.array_equal(again.site_pictures.taught[0], picture)


def test_a_failed_save_leaves_the_old_file(write):
    path = write(SITE)
    (path.parent / "site-pictures").write_text("in the way")
    with pytest.raises(InputError, match="cannot be saved"):
        with_lesson(
            SiteFile.load(path),
            np.zeros((90, 160, 3), np.uint8),
            Edges(Line((40, 0), (20, 90)), Line((120, 0), (140, 90))),
        ).save()
    assert path.read_text("utf-8") == SITE


@pytest.mark.parametrize(
    "text",
    [
        "number,distance_m\n37,20.5\n38,19\n39,21.25\n",
        "37 20.5\n38   19\n39 21.25",
        "\ufeffBelt 2, surveyed 2026;;\r\n;;\r\nNumber;Distance to next (m);Remark\r\n037;20,5;new, "
        "clear\r\n;;\r\n038;19;\r\n039;21,25;\r\n",
        'Remark,Spacing [mm],No.\n"a, b",20500,37\n,19000,38\n,21250,39\n',
        "sep=;\n;Nr;Abstand\n;37;20,5 m\n;38;19 m\n;39;21,25 m\n;Total;60,75\n",
        '37,"20,5"\n38,"19"\n39,"21,25"\n',
        "37\t20,5\n38\t19\n39\t21,25\n",
    ],
)
def test_the_numbers_table_as_people_save_it(write, text):
    assert read_numbers_table(write(text)) == ((37, 20.5), (38, 19), (39, 21.25))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("37;20\n37;20", "line 2: number 37 is listed twice"),
        ("37;20\n38;\n39;20", "line 2"),
        ("37;20\n3B;20", '"3B" is not a belt number'),
        ("37,20,5\n38,19,0", "decimal point"),
        ("Number;Position m\n1;0\n2;20", "to the next"),
        ("nothing here", "found no rows"),
    ],
)
def test_an_unclear_table_is_refused_with_its_cause(write, text, cause):
    with pytest.raises(InputError, match=cause):
        read_numbers_table(write(text))


def test_a_site_can_keep_its_numbers_in_a_spreadsheet(write, tmp_path):
    (tmp_path / "numbers.csv").write_text("No.;Metres\n1;5,5\n2;6\n")
    site_file = SiteFile.load(write('[belt]\nnumbers_file = "numbers.csv"\n'))
    assert site_file.site.belt.layout().length_m == 11.5
    site_file.save()
    assert site_file.path.read_text() == '[belt]\nnumbers_file = "numbers.csv"\n'
    site_file.changed(belt={"numbers": [(1, 4), (2, 6)]}).save()
    assert SiteFile.load(site_file.path).site.belt.layout().length_m == 10


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Buë Gôgâ-Taçlönö", "utf-8"), ("主斜井二号输送带", "utf-8"), ("主斜井二号输送带", "gb18030")],
)
def test_a_name_keeps_its_letters(name, encoding, tmp_path):
    (tmp_path / "site.toml").write_text(f'name = "{name}"\n', encoding)
    assert SiteFile.load(tmp_path / "site.toml").name == name
