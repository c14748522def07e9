"""A real nginx on loopback."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

_FILE = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    {folders}
    {servers}
}}
"""
_FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def nginx(folder, servers):
    """`servers` maps each port to the inside of its `server` block."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        pytest.skip("needs nginx")
    folders = "".join(f"{kind}_temp_path {kind};" for kind in _FOLDERS)
    blocks = (f"server {{ listen 127.0.0.1:{port}; {body} }}" for port, body in servers.items())
    (folder / "nginx.conf").write_text(_FILE.format(folders=folders, servers="\n".join(blocks)))
    command = [program, "-p", folder, "-c", folder / "nginx.conf", "-e", folder / "error.log"]
    with subprocess.Popen(command) as process:
        try:
            # It writes this file once it listens.
            while not (folder / "nginx.pid").exists():
                assert process.poll() is None, (folder / "error.log").read_text()
                time.sleep(0.01)
            yield
        finally:
            process.terminate()
