from exchart.pipeline.cpus import usable_cpus


def test_a_containers_quota_limits_the_cpus(tmp_path):
    unlimited = usable_cpus(tmp_path)
    (tmp_path / "cpu.max").write_text("max 100000\n")
    assert usable_cpus(tmp_path) == unlimited
    (tmp_path / "cpu.max").write_text("50000 100000\n")
    assert usable_cpus(tmp_path) == 1
