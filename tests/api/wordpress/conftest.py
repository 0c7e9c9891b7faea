"""A throwaway WordPress on loopback: Debian's files, a MariaDB of its own and PHP's built-in server."""

import getpass
import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

from tests.api.http.support import wait_until
from tests.support import free_port

WORDPRESS = Path("/usr/share/wordpress")
MARIADBD = shutil.which("mariadbd", path=os.environ["PATH"] + ":/usr/sbin")

CONFIG = """<?php
define('DB_NAME', 'wordpress');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:{socket}');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', '{url}');
define('WP_SITEURL', '{url}');
define('WP_ENVIRONMENT_TYPE', 'local');
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
define('AUTOMATIC_UPDATER_DISABLED', true);
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
"""

OFFLINE_PLUGIN = """<?php
add_filter('pre_http_request', fn() => new WP_Error('offline', 'No requests in tests.'));
add_filter('pre_wp_mail', '__return_true');
"""

INSTALL = """<?php
define('WP_INSTALLING', true);
require 'wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('Test', 'admin', 'admin@example.invalid', false, '', wp_generate_password());
update_option('timezone_string', 'Pacific/Auckland');
foreach (['editor' => 'Edith Tor', 'contributor' => 'Connie Tributor'] as $role => $name) {
    $id = wp_insert_user(
        ['user_login' => $role, 'user_pass' => 'login password', 'role' => $role, 'display_name' => $name]
    );
    echo "\\n", WP_Application_Passwords::create_new_application_password($id, ['name' => 'tests'])[0];
}
"""


@dataclass
class WordPress:
    url: str
    root: Path
    passwords: dict[str, str]
    client: httpx.Client

    def call(self, method, route, *, user="editor", params=None, **fields):
        response = self.client.request(
            method,
            self.url + "/",
            params={"rest_route": f"/wp/v2/{route}", "context": "edit", **(params or {})},
            json=fields or None,
            auth=(user, self.passwords[user]),
        )
        assert response.is_success, response.text
        return response.json()

    def write(self, content, *, title="Harbour news", status="pending", **fields):
        fields |= {"title": title, "content": content, "status": status}
        return self.call("POST", "posts", user="contributor", **fields)["id"]

    def edit(self, post_id, **fields):
        self.call("POST", f"posts/{post_id}", **fields)

    def status(self, post_id):
        return self.call("GET", f"posts/{post_id}")["status"]

    def add_plugin(self, code):
        (self.root / "wp-content/mu-plugins/extra.php").write_text("<?php\n" + code)


@contextmanager
def _running(*arguments):
    process = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def _answers(url):
    try:
        return httpx.get(f"{url}/readme.html").is_success
    except httpx.TransportError:
        return False


@pytest.fixture(scope="session")
def _installed_wordpress():
    if not (WORDPRESS.is_dir() and MARIADBD and shutil.which("php")):
        pytest.skip("needs Debian's wordpress, mariadb-server, php-cli and php-mysql")
    with ExitStack() as stack:
        # pytest's own folders are too deep for the path of a socket.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="wordpress-")))
        socket, root, port = folder / "db.sock", folder / "site", free_port()
        url = f"http://127.0.0.1:{port}"

        (folder / "db/wordpress").mkdir(parents=True)
        flags = ["--skip-networking", "--skip-grant-tables", "--innodb-flush-log-at-trx-commit=0"]
        flags += [f"--datadir={folder / 'db'}", f"--socket={socket}", f"--user={getpass.getuser()}"]
        database = stack.enter_context(_running(MARIADBD, "--no-defaults", *flags))
        shutil.copytree(WORDPRESS, root, ignore=shutil.ignore_patterns("js", "css", "images", ".htaccess"))
        (root / "wp-config.php").write_text(CONFIG.format(socket=socket, url=url))
        (root / "wp-content/mu-plugins").mkdir()
        (root / "wp-content/mu-plugins/offline.php").write_text(OFFLINE_PLUGIN)
        wait_until(lambda: socket.exists() or database.poll() is not None)

        installed = subprocess.run(["php"], input=INSTALL, cwd=root, capture_output=True, text=True)
        assert installed.returncode == 0, installed.stdout + installed.stderr
        passwords = dict(zip(("editor", "contributor"), installed.stdout.split()[-2:], strict=True))
        php = ["php", "-d", "opcache.enable_cli=1", "-d", "opcache.revalidate_freq=0"]
        stack.enter_context(_running(*php, "-S", f"127.0.0.1:{port}", "-t", str(root)))
        wait_until(lambda: _answers(url))
        yield WordPress(url, root, passwords, stack.enter_context(httpx.Client(timeout=60)))


@pytest.fixture
def wordpress(_installed_wordpress):
    site = _installed_wordpress
    yield site
    (site.root / "wp-content/mu-plugins/extra.php").unlink(missing_ok=True)
    for post in site.call("GET", "posts", params={"status": "pending", "per_page": 100}):
        site.edit(post["id"], status="draft")
