"""`causalmetrics playground`, from the command line to Ctrl-C."""

import signal
import socket
import subprocess
import sys
from pathlib import Path

from actions import button, choose_example, editor, scored
from playwright.sync_api import expect

from tools.website.visit import settled

COMMAND = [Path(sys.executable).with_name("causalmetrics"), "playground", "--no-browser", "--port"]


def heed_ctrl_c():
    """A shell has its background jobs, and so their children, ignore the signal."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_the_command_serves_the_app_on_loopback(visit):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
        busy = subprocess.run([*COMMAND, port], capture_output=True, text=True, timeout=180)
        assert busy.returncode == 1
        assert "--port" in busy.stderr
    options = {"stdout": subprocess.PIPE, "text": True, "preexec_fn": heed_ctrl_c}
    with subprocess.Popen([*COMMAND, port], **options) as server:
        try:
            address = server.stdout.readline().split()[-1]
            assert address == f"http://127.0.0.1:{port}/"
            with visit(address) as page:
                settled(page)
                choose_example(page, "SHD: a reversal")
                assert scored(page, "shd") == "1"
                editor(page, "Guess").fill("A --> B")
                assert scored(page, "shd") == "0"
                server.send_signal(signal.SIGINT)
                assert server.wait(180) in (0, 130)
                settled(page, "offline")
                expect(page.locator(".status")).to_contain_text("server has stopped")
                expect(page.get_by_text("The results below are stale")).to_be_visible()
                expect(editor(page, "Guess")).not_to_be_editable()
                expect(button(page, "Report JSON")).to_be_disabled()
        finally:
            server.kill()
