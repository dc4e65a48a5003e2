"""Dask.

`reuters-dev`, on a cluster on this machine with a worker for each core. Starting the cluster and
its first job are not counted, while local workers start within their time.
"""

from functools import partial
from itertools import islice

from distributed import LocalCluster

import underway
from timing.bench import CORES, in_python
from timing.markdown import beside


def run(bench):
    news = iter(bench.corpus("reuters-dev.jsonl.gz"))  # the cluster never gets an article twice
    with LocalCluster(
        n_workers=CORES,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=bench.folder(),
    ) as cluster:
        address = cluster.scheduler_address
        underway.extract(list(islice(news, bench.pick(100 * CORES, 1))), scheduler=address)
        for count in bench.pick((10, 1000), (2,)):
            some, size = list(islice(news, count)), f"{count:,} articles"
            dask, local = bench.extract(some, "--scheduler", address), bench.extract(some)
            yield beside(
                "`extract --scheduler`", size, dask.seconds, "Local workers", local.seconds
            )
        some = list(islice(news, count))
        dask, local = (
            in_python(partial(underway.extract, some, scheduler=s)) for s in (address, None)
        )
        yield beside("`underway.extract`", size, dask.seconds, "Local workers", local.seconds)
