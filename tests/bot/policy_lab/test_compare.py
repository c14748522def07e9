import csv
import shutil
import socket
from itertools import product
from unittest.mock import Mock

import numpy as np
import pytest
from distributed import LocalCluster
from typer.testing import CliRunner

from bot.cli import app
from bot.config import load_config
from bot.errors import TuteeError
from bot.policy_lab import reading, runs
from bot.policy_lab.shelf import Shelf
from learner import Encoder
from media import CLASSES, draw, to_jpeg
from policies import make_policy
from policies.imitation import Imitation, Scorer

THINGS = {
    "food": ["pasta", "soup", "a salad"],
    "travel": ["a train", "the airport", "my flight"],
    "=SUM(1)": ["rain", "snow", "the forecast"],
}
ROWS = [
    f"{start} {thing},{label}"
    for label, things in THINGS.items()
    for start, thing in product(["tell me about", "what about", "any news of"], things)
]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "cache_folder", lambda: tmp_path / "cache")


@pytest.fixture
def texts(tmp_path):
    (tmp_path / "$\\texts$.csv").write_text("\n".join(["text,label", *ROWS]))
    return tmp_path / "$\\texts$.csv"


@pytest.fixture
def plan():
    labels = np.arange(120) % 4
    vectors = np.eye(24)[labels] + np.random.default_rng(0).normal(0, 0.3, (120, 24))
    return runs.Plan(vectors.astype(np.float32), labels, None, seeds=3, mistakes=0.2, budget=12)


def compare(*arguments):
    return CliRunner().invoke(app, ["policy", "compare", *map(str, arguments)])


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def run(plan, folder, chosen=None, workers=1, **listeners):
    chosen = chosen or {name: make_policy(name) for name in ("random", "herding", "imitation")}
    curves = runs.run_all(plan, chosen, Shelf(folder), workers, **listeners)
    return {name: each.tolist() for name, each in curves.items()}


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
    )


def test_a_comparison_of_texts_writes_its_table_files_and_plots(texts, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Imitation().scorer.save(tmp_path / "=a,b.npz")
    options = ("--seeds", 3, "--workers", 1, "--target", "100%", "--budget", 2)
    done = compare(texts, "--out", "out", "--policy", "=a,b.npz", *options)
    assert done.exit_code == 0, done.exception
    assert "27 texts in 3 classes; a pool of 18 and a test of 9" in done.stdout
    assert done.stdout.count("not reached in 2") == 6

    summary = {row["policy"]: row for row in rows_of(tmp_path / "out" / "summary.csv")}
    names = ["random", "entropy", "diversity", "herding", "imitation", "'=a,b.npz"]
    assert list(summary) == names
    assert summary["'=a,b.npz"]["area"] == summary["imitation"]["area"]
    points = rows_of(tmp_path / "out" / "curves.csv")
    for name, row in summary.items():
        mean = np.mean([float(each["accuracy"]) for each in points if each["policy"] == name])
        assert float(row["area_low"]) <= float(row["area"]) == pytest.approx(mean, abs=1e-5)
        above = mean - float(summary["random"]["area"])
        assert float(row["difference"]) == pytest.approx(above, abs=1e-5)
        assert (row["reached"], row["labels_needed"]) == ("0", "")
    assert "$\\texts$.csv: 27 texts" in (tmp_path / "out" / "curves.svg").read_text()
    assert (tmp_path / "out" / "curves.png").read_bytes().startswith(b"\x89PNG")


def test_photos_are_read_past_litter_and_encoded_once(tmp_path, monkeypatch):
    folder, (first, second, third, *_) = tmp_path / "photos", CLASSES
    for name, index in [*product((first, second), range(3)), (third, 0)]:
        (folder / name).mkdir(parents=True, exist_ok=True)
        (folder / name / f"{index}.jpg").write_bytes(to_jpeg(draw(name, index)))
    for litter in ("index.csv", "SOURCE.md", f"{first}/broken.jpg"):
        (folder / litter).write_text("not a photo")
    shutil.copy(folder / first / "0.jpg", folder / first / "copy.jpg")
    shutil.copy(folder / first / "1.jpg", folder / second / "disputed.jpg")
    notes, config = [], load_config(preset="light")
    found = reading.read_dataset(folder, config, note=notes.append)
    counts = dict(zip(found.classes, np.bincount(found.labels), strict=True))
    assert counts == {first: 2, second: 3, third: 1}
    for said, name in zip(notes, ["broken.jpg", "copy.jpg", "disputed.jpg", third], strict=True):
        assert name in said

    monkeypatch.setattr(Encoder, "encode", lambda self, images: pytest.fail("encoded again"))
    moved = folder.rename(tmp_path / "moved")
    options = ("--preset", "light", "--seeds", 1, "--workers", 1, "--policies", "Herding")
    done = compare(moved, "--out", tmp_path / "out", "--budget", 9, *options)
    assert "only 4 items" in done.stderr and "a lower --target" in done.stderr
    (row,) = rows_of(tmp_path / "out" / "summary.csv")
    assert (row["policy"], row["final_accuracy"], row["area_low"]) == ("herding", "1.0", "")


def test_a_texts_vector_does_not_depend_on_what_was_cached(texts, tmp_path):
    whole = reading.read_dataset(texts, load_config())
    for at, file in enumerate(sorted((tmp_path / "cache").rglob("*.npy"))[:9]):
        file.write_bytes(file.read_bytes()[: 20 * at])
    texts.write_text("\n".join(["text,label", *ROWS[::-1], "WHAT about soup,Food.", "unlabelled,"]))
    again = reading.read_dataset(texts, load_config())
    assert sorted(again.vectors.tolist()) == sorted(whole.vectors.tolist())
    assert len(again.classes) == 3
    assert (
        np.bincount(reading.read_dataset(texts, load_config(), items=6).labels).tolist() == [2] * 3
    )


def test_results_are_the_same_on_one_worker_two_and_a_dask_cluster(plan, tmp_path):
    alone = run(plan, tmp_path / "alone")
    assert alone["random"] != alone["herding"]
    with runs.backend(None):
        assert run(plan, tmp_path / "two", workers=2) == alone
    with local_cluster(2) as cluster, runs.backend(cluster.scheduler_address):
        assert run(plan, tmp_path / "dask", workers=-1) == alone
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) >= 9


def test_an_interrupted_comparison_resumes(plan, tmp_path):
    def interrupt(done, total):
        if done == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(plan, tmp_path / "runs", progress=interrupt)
    counts = []
    resumed = run(plan, tmp_path / "runs", progress=lambda done, total: counts.append(done))
    assert counts == [4, 5, 6, 7, 8, 9]
    assert resumed == run(plan, tmp_path / "fresh")


def test_an_interrupted_command_says_how_to_resume(texts, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "read_dataset", Mock(side_effect=KeyboardInterrupt))
    done = compare(texts, "--out", tmp_path / "out")
    assert done.exit_code == 130 and "same command again" in done.stderr


def test_runs_of_other_data_settings_weights_or_code_are_not_reused(plan, tmp_path, monkeypatch):
    def reuses(scorer=None, **changes):
        notes, changed = [], runs.Plan(**vars(plan) | {"seeds": 1} | changes)
        run(changed, tmp_path, {"mine": Imitation(None, scorer)}, note=notes.append)
        return notes[0].startswith("Reusing")

    assert not reuses()
    assert reuses(seeds=2)
    assert not reuses(vectors=plan.vectors[::-1])
    assert not reuses(labels=np.roll(plan.labels, 1))
    assert not reuses(mistakes=0.5)
    assert not reuses(budget=5)
    assert not reuses(pool=30)
    assert not reuses(Scorer([-layer for layer in Imitation().scorer.layers]))
    monkeypatch.setattr(runs, "_code", lambda: "another version")
    assert not reuses()


def test_a_cluster_that_cannot_serve_is_explained(texts, tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "PATIENCE", 0.5)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        done = compare(texts, "--out", tmp_path / "out", "--scheduler", address)
    assert f"Cannot reach a Dask scheduler at {address}" in str(done.exception)
    with local_cluster(0) as cluster:
        done = compare(texts, "--out", tmp_path / "out", "--scheduler", cluster.scheduler_address)
    assert "has no workers" in str(done.exception)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing --out out", "Cannot read missing"),
        ("empty --out out", "has no folders of photos"),
        ("empty --out empty/out", "empty, where plots would pass"),
        ("summary.csv --out .", "would overwrite"),
        ("empty --out summary.csv", "is a file"),
        ("summary.csv --out out", "at least two classes"),
        ("summary.csv --out out --policies herding,best", "no policy 'best'"),
        ("summary.csv --out out --preset huge", "no preset 'huge'"),
        ("summary.csv --out out --mistakes 20", "20 is not a share"),
        ("summary.csv --out out --target nan", "nan is not a share"),
    ],
)
def test_bad_arguments_are_explained(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "summary.csv").write_text("text,label\nhi there,greet\nhello you,greet\n")
    done = compare(*arguments.split())
    assert isinstance(done.exception, TuteeError | SystemExit)
    assert message in f"{done.exception} {done.stderr}"
    assert not (tmp_path / "out").exists()
