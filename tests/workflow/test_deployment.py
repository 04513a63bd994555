"""Runs through conda and through Slurm. They are outside the default suite: `pytest -m conda`."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from workflows import configure, new_project, snakemake


@pytest.mark.conda
def test_conda_environments(tmp_path, tiny_encoder):
    assert shutil.which("conda"), "this test needs conda on PATH"
    attribution = {
        "shards": 1,
        "variants": ["whole"],
        "encoder": {"name": str(tiny_encoder)},
        "tag_model": {"epochs": 1},
        "network": {"epochs": 1},
    }
    project = new_project(tmp_path, attribution=attribution)
    printed = snakemake(project, "all", "attribution", "--software-deployment-method", "conda")
    assert printed.count("Creating conda environment") == 2
    assert "<h2>Attribution</h2>" in (project / "results/report.html").read_text()


SLURM_SETTINGS = """\
ClusterName=test
SlurmUser=root
SlurmctldHost={host}(127.0.0.1)
NodeName={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=16000 Gres=gpu:1
PartitionName=all Nodes=ALL Default=YES State=UP
GresTypes=gpu
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0
ProctrackType=proctrack/linuxproc
MinJobAge=3600
MailProg=/bin/true
AuthInfo=socket={home}/munge.socket
StateSaveLocation={home}
SlurmdSpoolDir={home}
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
SlurmctldLogFile={home}/slurmctld.log
SlurmdLogFile={home}/slurmd.log
"""


@pytest.fixture
def slurm(tmp_path_factory, monkeypatch):
    """Start one node with a dummy GPU, and yield a function that runs commands beside it.

    Slurm listens on every address, so it gets a network namespace with loopback alone.
    """
    home, namespace = tmp_path_factory.mktemp("slurm"), f"avgraph-{os.getpid()}"
    (home / "slurm.conf").write_text(
        SLURM_SETTINGS.format(home=home, host=socket.gethostname().split(".")[0])
    )
    (home / "gres.conf").write_text("Name=gpu File=/dev/null\n")
    (home / "cgroup.conf").write_text("CgroupPlugin=cgroup/v1\n")
    # The executor clears SLURM_CONF before it calls srun.
    (home / "srun").write_text(
        f'#!/bin/sh\nSLURM_CONF={home}/slurm.conf exec {shutil.which("srun")} "$@"\n'
    )
    (home / "srun").chmod(0o755)
    monkeypatch.setenv("SLURM_CONF", str(home / "slurm.conf"))
    monkeypatch.setenv("PATH", f"{home}:{Path(sys.executable).parent}:{os.environ['PATH']}")

    def inside(*command, **options):
        return subprocess.run(
            ["ip", "netns", "exec", namespace, *map(str, command)], text=True, **options
        )

    subprocess.run(["ip", "netns", "add", namespace], check=True)
    try:
        inside("ip", "link", "set", "lo", "up", check=True)
        inside("ip", "address", "add", "127.0.0.2/8", "dev", "lo", check=True)
        inside("mungekey", "--create", "--keyfile", home / "key", check=True)
        files = [f"--{name}-file={home}/{name}" for name in ("key", "pid", "log", "seed")]
        # --force lets the socket lie in pytest's folder, which other users cannot enter.
        inside("munged", "--force", f"--socket={home}/munge.socket", *files, check=True)
        inside("slurmctld", check=True)
        inside("slurmd", check=True)
        time.sleep(5)
        yield inside
    finally:
        for process in subprocess.check_output(["ip", "netns", "pids", namespace]).split():
            os.kill(int(process), signal.SIGKILL)
        subprocess.run(["ip", "netns", "delete", namespace], check=True)


@pytest.mark.slurm
def test_the_slurm_profile(tmp_path, slurm):
    project = new_project(tmp_path)
    # This Slurm has no accounting database, so jobs are watched with squeue.
    command = ["timeout", "-k", "5", "900", "snakemake", "--profile", "profiles/slurm"]
    command += ["--slurm-no-account", "--slurm-status-command", "squeue", "--latency-wait", "5"]
    command += [
        "--slurm-init-seconds-before-status-checks",
        "2",
        "--seconds-between-status-checks",
        "2",
    ]
    slurm(*command, cwd=project, check=True)
    assert (project / "results/report.html").exists()

    configure(project, device="cuda")
    on_dummy_gpu = slurm(*command, cwd=project)
    log = project / "results/logs/train_cell/short-LEConv-L2-pool2-class2/seed0.log"
    assert on_dummy_gpu.returncode == 0 or "PyTorch finds no GPU" in log.read_text()
    jobs = slurm("scontrol", "show", "jobs", "--oneliner", capture_output=True).stdout.splitlines()
    on_cpu, on_gpu = (job for job in jobs if "train_cell" in job)
    assert "TimeLimit=03:00:00" in on_cpu
    assert "mem=3000M" in on_cpu
    assert "gpu" not in on_cpu.split("Command=")[0] + on_cpu.split("StdOut=")[1]
    assert "gres:gpu:1" in on_gpu
