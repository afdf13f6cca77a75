import logging
import os
import shutil
import signal

from distributed import Client, LocalCluster

from ai_inkblot.study.folder import Folder
from tests.study.studies import contents, study, write_blots

# A worker that opens one of the client's files fails, as it would on another machine.
ELSEWHERE = """
import sys
def refuse(event, arguments):
    if event == "open" and str(arguments[0]).startswith({!r}):
        raise FileNotFoundError(arguments[0])
sys.addaudithook(refuse)
"""


def test_a_cluster_gives_identical_files_though_a_worker_is_killed(small_model, tmp_path, empty_cache, monkeypatch):
    monkeypatch.setattr("ai_inkblot.study.plan._SIGHTS_AT_ONCE", 4)
    ours = tmp_path / "client"
    images, model = write_blots(ours / "blots", 20, 96), shutil.copytree(small_model, ours / "small")
    (images / "07.png").write_bytes(b"not a picture")
    options = {"models": ["InkCLIP", model], "rotations": [0, 90], "embeddings": True}
    empty_cache()
    expected = contents(study(images, ours / "here", **options))
    empty_cache()
    monkeypatch.setattr("ai_inkblot.study.seeing.sweep.look_at", None)
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            memory_limit=0,
            local_directory=str(tmp_path / "workers"),
            preload=[ELSEWHERE.format(str(ours))],
            silence_logs=logging.CRITICAL,
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        processes, save, killed = client.run(os.getpid), Folder.save, []

        def kill_and_save(*arguments):
            if not killed:
                # Tasks are under way or waiting to be fetched, and these go with the worker.
                held = {
                    worker: len(client.processing()[worker]) + len(keys) for worker, keys in client.has_what().items()
                }
                killed.append(max(held, key=held.get))
                os.kill(processes[killed[0]], signal.SIGKILL)
            save(*arguments)

        monkeypatch.setattr(Folder, "save", kill_and_save)
        done = study(images, ours / "there", scheduler=cluster.scheduler_address, **options)
        assert killed[0] not in client.nthreads()
    assert contents(done) == expected
    assert list(done.skipped) == ["07.png"]
