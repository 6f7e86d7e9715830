from exchart.hub.sources import find_sources

SOURCES = {
    "a/bars.json": '{"mark": "bar", "data": {"values": []}}',
    "a/damaged.json": '{"$schema": "https://vega.github.io/schema/vega-lite/v6.json", ',
    "b.vl.json": "",
    "c.py": "",
    "d/SCAN.JPG": "",
}
OTHERS = {
    "a/rows.json": '[{"mark": 3, "data": 4}]',
    "a/columns.json": '{"pupil": ["Ann"], "mark": [3]}',
    "a/rows.csv": "",
    "d/metadata.json": '{"SCAN.JPG": {"chart_type": "bar"}}',
    "d/._SCAN.JPG": "",
    ".ipynb_checkpoints/c.py": "",
    "env/pyvenv.cfg": "",
    "env/lib/pylab.py": "",
}


def test_data_files_and_installed_packages_are_not_sources(tmp_path):
    for name, text in (OTHERS | SOURCES).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert find_sources(tmp_path) == [tmp_path / name for name in SOURCES]
