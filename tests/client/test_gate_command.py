"""`cipherlab gate` and its GitHub Action, on the example project.

Real times decide only between equal work and twice the work, with a minimum effect far from both.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
import yaml

from support.custom_kernels import BROKEN, EXAMPLE
from support.projects import EXAMPLE_PROJECT, commit_all, example_project, git, with_more_work
from support.service import permitted_token, serving
from support.simulated_gpu import CHILD_PREFIX

CHECKOUT = Path(__file__).parents[2]
QUICK = ("--bytes", "4KiB", "--min-samples", "30", "--min-effect", "0.25")
SOURCES = ("--kernel", "speed/lea_ctr.c", "--source", "src/lea.c", "--cflags", "-Iinclude -O1")
ADAPTER = Path("speed/lea_ctr.c")


@pytest.fixture
def project(outside_ci, tmp_path, monkeypatch):
    monkeypatch.chdir(folder := example_project(tmp_path / "a project"))
    return folder


@pytest.fixture
def gate(command, project):
    def run(*options, against="main"):
        done = command(
            "gate", "--against", against, "--cipher", "lea-128", *QUICK, *options, "--json"
        )
        done.document = json.loads(done.out or "{}")
        done.outcome = done.code, done.document.get("verdict")
        return done

    return run


def test_a_slower_change_fails_with_every_report(gate, project, tmp_path):
    """Its flags name the checkout, whose changed header must not reach the baseline."""
    header = project / "include" / "lea.h"
    header.write_text(header.read_text() + "#define TIMES 0\n")
    with_more_work(project, "100 * TIMES")
    commit_all(project)
    header.write_text(header.read_text().replace("TIMES 0", "TIMES 1"))
    formats = ("markdown", "junit", "bencher", "github-benchmark")
    reports = [word for name in formats for word in (f"--{name}", str(tmp_path / name))]
    done = gate(*SOURCES[:-1], f"-I'{project}/include' -O1", *reports)

    assert done.outcome == (3, "slower")
    assert "It timed custom:lea_ctr in turns with the same at main." in done.err
    [item], [point] = done.document["comparison"]["items"], done.document["points"]
    assert (point["verified"], item["pairs"] >= 30, item["interval"][1] < 0) == (True, True, True)
    assert f"{item['pairs']} pairs; between -" in (tmp_path / "markdown").read_text()
    assert ET.parse(tmp_path / "junit").find("testsuite").get("failures") == "2"
    assert item["name"] in json.loads((tmp_path / "bencher").read_text())
    assert json.loads((tmp_path / "github-benchmark").read_text())[0]["value"] == point["gbps"]
    assert git(project, "status", "--porcelain", "--ignored") == "M include/lea.h"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("int crypt_run", "#error mine\nint crypt_run", "#error mine"),
        ("out, bytes);", "out, bytes & ~15);", "for 1 byte"),
    ],
)
def test_broken_code_fails_and_is_no_baseline(gate, project, old, new, cause, tmp_path):
    good = ADAPTER.read_text()
    ADAPTER.write_text(good.replace(old, new))
    done = gate(*SOURCES, "--markdown", tmp_path / "summary.md")
    assert cause in (tmp_path / "summary.md").read_text()
    assert (done.outcome, cause in done.document["summary"]) == ((1, "failed"), True)

    ADAPTER.write_text(good.replace(old, new).replace("~15", "15"))
    commit_all(project)
    ADAPTER.write_text(good)
    done = gate(*SOURCES)
    assert (done.outcome, done.document["points"][0]["verified"]) == ((4, "no-baseline"), True)
    assert "the code at main cannot be timed" in done.err


def test_a_new_kernel_is_checked_and_has_no_baseline(gate, monkeypatch):
    shutil.copy(ADAPTER, "speed/new.c")
    monkeypatch.chdir("speed")
    done = gate("--kernel", "new.c", "--source", "../src/lea.c", "--cflags", "-I../include -O0")
    assert (done.outcome, "there is no new.c" in done.err) == ((4, "no-baseline"), True)


NEEDY = "cc -shared -fPIC -Iinclude -o libl.so src/lea.c && cc -shared -fPIC -Iinclude"


@pytest.mark.parametrize(
    ("options", "code", "cause"),
    [
        ((), 2, "only cipherlab's own checkout"),
        (("--server",), 2, "needs --kernel"),
        (("--kernel", "lea_ctr.so"), 2, "--build can make it"),
        (("--kernel", str(EXAMPLE_PROJECT / ADAPTER)), 2, "not in this checkout"),
        (("--kernel", "lea_ctr.so", "--build", "true"), 2, "did not make lea_ctr.so"),
        (("--kernel", "lea_ctr.so", "--build", "echo why; exit 7"), 1, "status 7"),
        (("--kernel", "a.so", "--build", f"{NEEDY} -o a.so {ADAPTER} -L. -ll"), 2, "statically"),
        ((*SOURCES, "--variant", "scalar"), 2, "axes.variant"),
        ((*SOURCES, "--min-effect", "2"), 2, "min_effect"),
        ((*SOURCES, "--server"), 2, "permission"),
    ],
)
def test_bad_input_is_explained(gate, options, code, cause):
    done = gate(*options)
    assert (done.code, cause in done.err) == (code, True), done.err


def test_a_worker_runs_the_pair_and_it_joins_the_history(gate, project, tmp_path, monkeypatch):
    with serving(tmp_path / "server", allow_custom_kernels=1, child_prefix=CHILD_PREFIX) as service:
        monkeypatch.setenv("CIPHERLAB_URL", service.url)
        monkeypatch.setenv("CIPHERLAB_TOKEN", permitted_token(service))
        Path("mine.cu").write_text(BROKEN)
        commit_all(project)
        Path("mine.cu").write_text(EXAMPLE)
        cuda = "--kernel", "mine.cu", "--axis", "PER_THREAD=2", "--server"
        assert "mine of the baseline does not compile" in gate(*cuda).err
        commit_all(project)
        [point] = gate(*cuda, "--max-seconds", "0.1").document["points"]
        assert (point["engine"], point["verified"], point["pairing"]["pairs"] > 2) == (
            "cuda",
            True,
            True,
        )

        with_more_work(project, 100)
        done = gate(*SOURCES, "--server", "--branch", "change")
        assert done.outcome == (3, "slower")
        [item] = done.document["comparison"]["items"]
        trend = service.get(f"/series/{item['series_id']}/trend", branch="change")
        assert [run["gbps"] for run in trend["items"]] == [item["gbps"]]
        assert service.job(done.document["id"])["gate"]["verdict"] == "slower"
        assert len(service.get("/series")["items"]) == 2
        assert len(service.get("/jobs", q="Gate of lea-128")["items"]) == 3
        assert service.get("/jobs", q="benchmark")["items"] == []
        assert done.document["spec"]["against"]["kernels"][0]["source"] is None
        exported = service.get(f"/jobs/{done.document['id']}/export")["spec"]["against"]
        assert exported["kernels"][0]["source"] == (EXAMPLE_PROJECT / ADAPTER).read_text()
        assert exported["commit"] == git(project, "rev-parse", "main")


def run_action(given, base, folder):
    """As a runner does. Returns the exit code and the outputs."""
    action = yaml.safe_load((CHECKOUT / "action.yml").read_text())
    inputs = {name: about.get("default") for name, about in action["inputs"].items()}
    assert given.keys() <= inputs.keys()
    inputs |= {"against": base} | given
    inputs["arguments"] += " " + " ".join(QUICK)
    files = {name: folder / name for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | files | {"RUNNER_TEMP": folder, "PATH": path}
    for step in action["runs"]["steps"]:
        assert "${{" not in step["run"]
        own = {k: inputs[re.search(r"inputs\.(\w+)", v)[1]] for k, v in step.get("env", {}).items()}
        shell = ["bash", "-eo", "pipefail", "-c", step["run"]]
        code = subprocess.run(shell, env=environment | own, check=False).returncode
    return code, dict(line.split("=") for line in files["GITHUB_OUTPUT"].read_text().splitlines())


def test_the_examples_workflow_judges_a_pull_request(project, tmp_path, monkeypatch):
    base = git(project, "rev-parse", "HEAD")
    git(project, "switch", "--quiet", "--create", "change")
    with_more_work(project, 100)
    commit_all(project)
    git(tmp_path, "clone", "--quiet", "--depth=1", project.as_uri(), "runner")
    monkeypatch.chdir(tmp_path / "runner")
    workflow = Path(".github/workflows/speed.yml").read_text()
    assert workflow in (CHECKOUT / "docs" / "ci.md").read_text()
    _, sources, library = yaml.safe_load(workflow)["jobs"]["gate"]["steps"]

    code, outputs = run_action(library["with"], base, tmp_path)
    assert (code, outputs["verdict"]) == (3, "slower")
    assert Path(outputs["reports"], "junit.xml").is_file()
    code, outputs = run_action(sources["with"], "change", tmp_path)
    assert (code, outputs["verdict"]) == (0, "same")
    summary = (tmp_path / "GITHUB_STEP_SUMMARY").read_text()
    assert re.findall("### cipherlab: (.*)", summary) == ["slower", "same"]
    assert git(".", "status", "--porcelain", "--ignored") == ""
