import threading
from concurrent.futures import ThreadPoolExecutor

from tests.support.servers import eventually
from tests.system.contents import contents


def test_a_backup_taken_under_load_restores_to_a_working_service(site, empty, firms, tmp_path):
    key = site.invoke("keys", "create", "desk").stdout.strip()
    given, done = [], threading.Event()

    def keep_asking(client):
        while not done.wait(0.01):
            given.append(client.ask(firms[0].question))

    with ThreadPoolExecutor() as threads, site.serving() as client:
        client.headers["Authorization"] = f"Bearer {key}"
        asking = threads.submit(keep_asking, client)
        try:
            eventually(lambda: given or asking.done())
            before = list(given)
            assert f"Saved {len(firms)} filings" in site.invoke("backup", tmp_path).stdout
        finally:
            done.set()
        asking.result()

    [backup] = tmp_path.glob("lazarus-*.zip")
    assert "not empty" in site.invoke("restore", backup, status=1).stderr
    empty.invoke("restore", backup)
    assert contents(empty) == contents(site)
    assert [final["answer"] for final in empty.trail("final")][: len(before)] == before
    assert len(empty.trail("restore")) == 1
    assert empty.json("audit", "replay", before[0]["id"])["same"]
    assert "desk" in empty.invoke("keys", "list").stdout
