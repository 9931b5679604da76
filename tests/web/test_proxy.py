import re
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

DEPLOY = Path(__file__).parents[2] / "docs" / "deploy.md"
CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server {{ listen 127.0.0.1:{port} {tls}; location / {{ return 404; }} {location} }}
}}
"""


@pytest.fixture
def nginx(tmp_path, eventually, program):
    program("nginx")

    @contextmanager
    def run(location, site, secure=False):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        location = location.replace("127.0.0.1:7860", httpx.URL(site.url).netloc.decode())
        if secure:
            certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"
            subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
        tls = "ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem" if secure else ""
        (tmp_path / "nginx.conf").write_text(CONFIG.format(port=port, tls=tls, location=location))
        with subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
            try:
                eventually(lambda: (tmp_path / "nginx.pid").exists() or process.poll() is not None)
                assert process.poll() is None
                yield f"{'https' if secure else 'http'}://127.0.0.1:{port}"
            finally:
                process.terminate()

    return run


def test_the_documented_configuration_serves_everything_over_https_under_a_sub_path(serve, nginx, visit):
    site = serve(root_path="/people", owner_auth="boss:secret")
    location = re.search(r"```nginx\n(.*?)```", DEPLOY.read_text(encoding="utf-8"), re.DOTALL)[1]
    with nginx(location, site, secure=True) as origin:
        visitor = visit(f"{origin}/people/people/tomas-berg", wait=".profile", ignore_https_errors=True)
        visitor.page.get_by_role("link", name="Ask", exact=True).click()
        visitor.page.locator(".suggestion").first.wait_for()
        visitor.ask("Where did Tomas Berg earn his PhD?").locator(".citation").first.click()
        visitor.page.locator("#source .person").click()
        expect(visitor.page).to_have_url(f"{origin}/people/?person=tomas-berg")
        expect(visitor.page.get_by_role("tab", name="Manage")).to_have_count(0)

        visitor.page.get_by_role("link", name="Owner sign-in").click()
        visitor.sign_in("boss", "secret")
        visitor.tab("Manage")
        bio = {"name": "lev.md", "mimeType": "text/plain", "buffer": b"# Lev Orlin\n\nLev Orlin repairs clocks.\n"}
        visitor.page.get_by_label("Add bios").set_input_files(bio)
        expect(visitor.page.locator("#report")).to_contain_text("Added: lev.md")

        addresses = {request.url for request in visitor.requests if request.url.startswith("http")}
        assert {address for address in addresses if not address.startswith(f"{origin}/people")} == set()
        assert visitor.page.request.get(f"{origin}/people/api/v1/people").headers["x-total-count"] == "5"
        assert visitor.page.request.get(f"{origin}/people").url == f"{origin}/people/"


def test_behind_a_proxy_that_adds_no_header_the_page_works_and_owner_actions_are_off(site, nginx, visit):
    with nginx("location ~ . { proxy_pass http://127.0.0.1:7860; proxy_http_version 1.0; }", site) as origin:
        assert httpx.post(f"{origin}/api/v1/rebuild", trust_env=False).status_code == 403
        visitor = visit(origin)
        expect(visitor.ask("Where did Tomas Berg earn his PhD?")).to_contain_text("Uppsala")
        expect(visitor.button("Rebuild index")).to_have_count(0)
