from dataclasses import replace

from exchart.pipeline.batch.jobs import Job, fingerprint


def test_the_fingerprint_follows_the_picture_the_template_and_the_options(tmp_path):
    job = Job(tmp_path / "fig.png", "fig", template=tmp_path / "t.csv")
    seen = [fingerprint(one) for one in (job, replace(job, layout="long"), replace(job, overlay=True))]
    for path in (job.image, job.template):
        path.write_bytes(b"changed")
        seen.append(fingerprint(job))
    assert len(set(seen)) == 5
    assert fingerprint(replace(job, threads=8)) == seen[-1]
