"""A real nginx on loopback, in front of some servers, with the configuration that docs/deploy.md gives."""

import re
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

_DEPLOY = Path(__file__).parents[1] / "docs" / "deploy.md"
LOCATION, UPSTREAM = re.findall(r"```nginx\n(.*?)```", _DEPLOY.read_text(encoding="utf-8"), re.DOTALL)
_CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log error.log; events {{}}
http {{
    access_log access.log upstreams; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    {upstream}
    server {{ listen 127.0.0.1:{port} {tls}; location / {{ return 404; }} {location} }}
}}
""".replace("access_log", "log_format upstreams '$upstream_addr $request_method'; access_log")


@contextmanager
def proxying(home, urls, *, location=LOCATION, upstream=UPSTREAM, secure=False):
    """Its origin. `home`/access.log says which server took each request."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    servers = "".join(f"server {urlsplit(url).netloc};\n" for url in urls)
    upstream = re.sub(r"(server \S+:7860;\s*)+", servers, upstream)
    location = location.replace("127.0.0.1:7860", urlsplit(urls[0]).netloc if len(urls) == 1 else "bioqa")
    if secure:
        certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"
        subprocess.run(certify.split(), cwd=home, check=True, capture_output=True)
    tls = "ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem" if secure else ""
    (home / "nginx.conf").write_text(_CONFIG.format(port=port, tls=tls, location=location, upstream=upstream))
    with subprocess.Popen(["nginx", "-p", home, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not (home / "nginx.pid").exists():
                assert process.poll() is None, "nginx did not start"
                time.sleep(0.05)
            yield f"{'https' if secure else 'http'}://127.0.0.1:{port}"
        finally:
            process.terminate()
