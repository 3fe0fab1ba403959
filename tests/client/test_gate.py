"""`submit`, `compare` and `accept`: exit codes and reports."""

import gzip
import json
import socket
import xml.etree.ElementTree as ET
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

import pytest

from cipherlab_client import Client, NoWorkerError, connection
from cipherlab_client.cli.compare import baseline_named
from support.history import Rig, benchmark, new_user
from support.jobs import KEY
from support.processes import until

NAME = "lea-128/ctr/encrypt/reference/scalar/kernel/1MiB"


@pytest.fixture
def rig(server):
    with Rig(server) as rig:
        yield rig


@pytest.fixture
def gate(command, server, rig):
    """Submits a job from the branch pr, which the rig finishes with these speeds."""

    def work(speeds):
        [job] = until(lambda: server.get("/jobs", state="queued")["items"])
        rig.finish(job["id"], *speeds)

    def run(speeds, *options, against=("--gate", "main")):
        Path("job.json").write_text(json.dumps(benchmark(len(speeds))))
        with ThreadPoolExecutor() as pool:
            working = pool.submit(work, speeds)
            done = command("submit", "job.json", "--wait", "--branch", "pr", *against, *options)
            working.result()
        return done

    return run


def test_each_outcome_has_its_exit_code(gate, rig, server):
    missing = gate([100])
    assert missing.code == 4
    assert f"main has no run of it on {rig.model}" in missing.err
    rig.settle(100)
    for speed, options, code, verdict in [
        (100, [], 0, "same"),
        (110, ["--strict"], 0, "faster"),
        (95, [], 3, "slower"),
        ("wrong", [], 1, "failed"),
        (98.2, [], 0, "inconclusive"),
        (98.2, ["--strict"], 4, "inconclusive"),
    ]:
        done = gate([speed], "--json", *options)
        document = json.loads(done.out)
        assert (done.code, document["exit_code"], document["verdict"]) == (code, code, verdict)
        assert f"\n{verdict}: " in done.err
        assert document["spec"]["labels"] == {"branch": "pr"}
        kept = server.job(document["id"])["gate"]
        assert (kept["verdict"], kept["passed"], kept["requested"]) == (verdict, not code, True)
    assert [gate([speed], against=()).code for speed in (1, "wrong", "not-run")] == [0, 1, 1]


def test_the_four_reports(gate, rig):
    rig.settle(100, 50)
    formats = ("markdown", "junit", "bencher", "github-benchmark")
    done = gate([95, 50, "not-run"], *(word for name in formats for word in (f"--{name}", name)))
    assert done.code == 3
    assert done.out.splitlines()[1].split()[:5] == [NAME, "slower", "95.00", "100.0", "-5.0%"]
    assert f"| {NAME} | slower | 95.00 | 100.0 | -5.0% |" in Path("markdown").read_text()
    assert "; smallest detectable loss 2." in done.out
    assert "It timed cipherlab's built-in scalar, and no code of yours." in done.err

    suite = ET.parse("junit").find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "skipped")] == ["4", "2", "1"]
    assert [case.get("name") for case in suite.findall("*[failure]")] == ["outcome", NAME]

    bencher = json.loads(Path("bencher").read_text())
    [entry] = bencher[NAME]
    metric = entry["measures"]["gbps"]
    assert (len(bencher), metric["value"]) == (2, 95)
    assert 94.9 < metric["lower_value"] < 95 < metric["upper_value"] < 95.1
    first, _ = json.loads(Path("github-benchmark").read_text())
    assert first == {"name": NAME, "unit": "Gbps", "value": 95, "extra": rig.model}


def test_a_gate_needs_a_job_of_the_same_work_on_the_same_device(gate, rig, server):
    present = rig.run(10, spec={"ciphers": ["present-80"]})
    with Rig(server) as other:
        elsewhere = other.run(10)
    for base, setting in ((present, "cipher"), (elsewhere, "device")):
        done = gate([100], against=("--gate", base))
        assert done.code == 4
        assert f"no-baseline: The runs differ in {setting}" in done.err
    assert gate([100], against=("--gate", rig.run(10))).code == 0


def test_a_missing_point_fails_the_gate_and_is_in_each_report(gate, rig):
    rig.settle(100, 50)
    lacking = NAME.replace("1MiB", "2MiB")
    done = gate([100], "--markdown", "markdown", "--junit", "junit")
    assert done.code == 4
    assert done.out.splitlines()[1].split()[:3] == [lacking, "missing", "49.90"]
    assert f"| {lacking} | missing |  | 49.90 |" in Path("markdown").read_text()
    failures = ET.parse("junit").findall("testsuite/*[failure]")
    assert [case.get("name") for case in failures] == ["outcome", lacking]
    assert json.loads(gate([100], "--json").out)["comparison"]["missing"][0]["name"] == lacking


def test_a_large_drop_on_a_noisy_worker_exits_with_4(gate, rig):
    for gbps in (100, 93, 108, 96, 104, 90, 110, 101, 102):
        rig.run(gbps)
    done = gate([90], "--junit", "junit")
    assert (done.code, ET.parse("junit").find("testsuite").get("failures")) == (4, "2")
    assert "a drop of 10% or more fails" in done.err


def test_users_text_stays_text_in_reports(command, rig):
    job, branch = rig.run(1), "a|b <img> [x](y) @all"
    summary = command("compare", branch, job, "--markdown", "-").out
    assert r"a\|b \<img\> \[x\](y) \@all" in summary
    assert branch not in summary
    suite = ET.fromstring(command("compare", branch, job, "--junit", "-").out)
    assert branch in suite.find(".//failure").get("message")


def test_compare_and_accept(command, rig):
    base, slow = rig.settle(100)[0], rig.run(90)
    assert [command("compare", a, slow).code for a in (base, "main", "other")] == [3, 3, 4]
    assert json.loads(command("compare", slow, base, "--json").out)["verdict"] == "faster"
    assert command("accept", slow).code == command("compare", "main", slow).code == 0
    assert command("accept", slow, "--undo").code == 0
    assert command("compare", "main", slow).code == 3
    assert command("compare", "main", "no/such?job").code == 2


def test_every_shipped_benchmark_is_named_as_a_job_and_not_as_a_branch():
    paths = (files("cipherlab_server.exchange") / "examples").glob("*.json.gz")
    runs = [json.loads(gzip.decompress(path.read_bytes())) for path in paths]
    ids = [run["id"] for run in runs if run["spec"]["kind"] == "benchmark"]
    assert {field for name in ids for field in baseline_named(name)} == {"baseline"}
    assert baseline_named("example-fix") == {"branch": "example-fix"}


def test_undo_withdraws_only_the_branch_that_it_names(command, rig):
    rig.settle(100)
    slow = rig.run(90)
    assert "baseline of main." in command("accept", slow).err
    assert "baseline of main, release." in command("accept", slow, "--branch", "release").err
    assert command("accept", slow, "--undo", "--branch", "release").code == 0
    assert command("compare", "main", slow).code == 0


def test_two_files_are_compared_without_a_server(command, server, rig, monkeypatch):
    for name, gbps in (("a.json", 100), ("b.json", 50)):
        Path(name).write_text(json.dumps({"items": server.points(rig.run(gbps))}))
    Path("c.json").write_text("{}")
    monkeypatch.setenv("CIPHERLAB_URL", "unusable")
    assert [command("compare", "a.json", f"{b}.json").code for b in "abcd"] == [0, 3, 2, 2]


def test_no_worker_no_server_and_no_right_all_fail(command, server, monkeypatch):
    def outcome():
        done = command("submit", "-", "--json", "--junit", "junit", stdin=json.dumps(benchmark()))
        assert ET.parse("junit").find("testsuite").get("failures") == "1"
        return done.code, json.loads(done.out)["verdict"]

    assert outcome() == (4, "no-worker")
    for token in ("wrong", new_user(server, "viewer").token):
        monkeypatch.setenv("CIPHERLAB_TOKEN", token)
        assert outcome() == (2, "refused")
    monkeypatch.setattr(connection, "_RETRY_SECONDS", (0,))
    with socket.socket() as silent:  # bound, so that the port is ours, but not listening
        silent.bind(("127.0.0.1", 0))
        monkeypatch.setenv("CIPHERLAB_URL", f"http://127.0.0.1:{silent.getsockname()[1]}")
        assert outcome() == (4, "no-server")


def test_a_job_that_times_out_is_cancelled(command, server, rig):
    done = command("submit", "-", "--timeout", "0", "--json", stdin=json.dumps(benchmark()))
    document = json.loads(done.out)
    assert (done.code, document["verdict"]) == (4, "timeout")
    assert server.job(document["id"])["state"] == "cancelled"


def test_waiting_ends_when_the_last_worker_leaves(server, rig, outside_ci):
    with Client(server.url, server.token) as client:
        job = client.submit(benchmark())
        rig.sign_off()
        with pytest.raises(NoWorkerError):
            client.wait(job.id, patience=1)
        assert client.cancel(job.id).state == "cancelled"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_job_files_from_windows_are_read(command, server, rig, encoding):
    text = json.dumps(benchmark(who="Zoë"), indent=2, ensure_ascii=False)
    Path("job.json").write_text(text, encoding, newline="\r\n")
    job = command("submit", "job.json", "--label", "a=b=c").out.strip()
    assert server.job(rig.finish(job, 1))["spec"]["labels"] == {"who": "Zoë", "a": "b=c"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "is empty"),
        ("[]", "must hold one object"),
        (f'{{\n"key": "{KEY}",,}}', "line 2, column 43"),
        ('{"kind": "benchmark", "ciphers": ["hight"], "ciphers": []}', "'ciphers' twice"),
        ('{"kind": "benchmark", "ciphers": ["des"]}', "ciphers.0"),
        ('{"kind": "benchmark", "ciphers": ["hight"], "labels": 1}', "labels"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_job_file_is_explained(command, text, cause):
    done = command("submit", "-", stdin=text)
    assert done.code == 2
    assert cause in done.err
    assert KEY not in done.err
