"""How the site answers over HTTP while it works through large batches, in embedded and in server mode.

    python benchmarks/load.py COMMENTS_FILE

It starts the site, and for server mode PostgreSQL, Redis, a worker and a sweeper, in a temporary folder. The load is
made on the same machine. The file's comments are shuffled, and repeated if there are too few.
"""

import argparse
import gzip
import os
import platform
import signal
import statistics
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil
from latency import SENTENCES

from redaction import Config, files
from tests.webapp.end_to_end.client import Client
from tests.webapp.end_to_end.installation import Installation, embedded_mode, server_mode

MODES = {"embedded": embedded_mode, "server": partial(server_mode, fsync=True)}
CHECK_TARGET, PASTE_TARGET, PAGE_TARGET = 0.15, 3.0, 1.0
WARM_UP_COMMENTS = 64
SECONDS_BETWEEN_PASTES = 5
STAGES = 10


def read(path: Path, how_many: int) -> list[str]:
    if path.suffix == ".gz":
        with TemporaryDirectory() as folder:
            unpacked = Path(folder, path.stem)
            unpacked.write_bytes(gzip.decompress(path.read_bytes()))
            return read(unpacked, how_many)
    limit = Config.from_env().max_comment_chars
    usable = (one.text for one in files.open_table(path).comments() if 0 < len(one.text.strip()) <= limit)
    texts = list(islice(cycle(usable), how_many))
    # Shuffled, every part of a batch is as hard as any other.
    Random(0).shuffle(texts)
    return texts


def seconds_of(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def percentile_95(times: list[float]) -> float:
    return sorted(times)[int(0.95 * len(times))]


def report(name: str, times: list[float], judged_by: Callable[[list[float]], float], target: float) -> None:
    print(
        f"  {name}, {len(times):,} times: median {statistics.median(times):.3f} s, 95th percentile"
        f" {percentile_95(times):.3f} s, longest {max(times):.3f} s."
        f" Target of {target} s {'met' if judged_by(times) <= target else 'MISSED'}.",
        flush=True,
    )


def wait_until_checked(client: Client, batch_id: int, how_many: int, pause: float = 0.5) -> None:
    while (batch := client.api(f"batches/{batch_id}").json())["checked"] < how_many:
        if batch["problem"]:
            raise SystemExit(batch["problem"])
        time.sleep(pause)


def time_checks(client: Client, texts: list[str], rate: float, stop: threading.Event) -> list[float]:
    """An open loop: each is sent on schedule, however the others fare, and is timed from when it was due."""

    def check(text: str, due: float) -> float:
        client.check(text)
        return time.perf_counter() - due

    sent = []
    with ThreadPoolExecutor(64) as senders:
        for text, due in zip(cycle(texts), count(time.perf_counter(), 1 / rate), strict=False):
            if stop.wait(due - time.perf_counter()):
                break
            sent.append(senders.submit(check, text, due))
    return [one.result() for one in sent]


def time_pastes(client: Client, stop: threading.Event) -> list[float]:
    """From sending the form until the page's poll brings the result. Each is offensive, and so must be rewritten."""

    def paste(text: str) -> None:
        batch_id = client.paste(text)
        client.page(f"/batches/{batch_id}/")
        while not client.progress(batch_id)["checked"]:
            time.sleep(0.1)

    times = []
    for text in cycle(SENTENCES):
        times.append(seconds_of(partial(paste, text)))
        if stop.wait(SECONDS_BETWEEN_PASTES):
            break
    return times


def measure_answers(site: Installation, texts: list[str], options: argparse.Namespace) -> None:
    client, batch, others = site.client, texts[: options.batch], texts[::-1]
    stop = threading.Event()
    threading.Timer(options.idle_seconds, stop.set).start()
    report("check with no batch", time_checks(client, others, options.rate, stop), percentile_95, CHECK_TARGET)

    batch_id, stop = client.submit(batch), threading.Event()
    with ThreadPoolExecutor() as loads:
        checks = loads.submit(time_checks, client, others, options.rate, stop)
        pastes = loads.submit(time_pastes, client, stop)
        try:
            seconds = seconds_of(partial(wait_until_checked, client, batch_id, len(batch)))
        finally:
            stop.set()
    flagged = client.api(f"batches/{batch_id}").json()["flagged"]
    print(f"  {len(batch):,} comments, {flagged:,} flagged, took {seconds:.0f} s: {len(batch) / seconds:.1f} a second.")
    report("check during it", checks.result(), percentile_95, CHECK_TARGET)
    report("a paste during it", pastes.result(), max, PASTE_TARGET)


def pages(client: Client, batch_id: int, total: int) -> dict[str, Callable[[], object]]:
    def opened(get: Callable[[str], object], path: str) -> None:
        if (status := get(path).status) != 200:
            raise SystemExit(f"{path} answered {status}.")

    review, near_end = f"/batches/{batch_id}/", max(1, total - 49)
    return {
        "review page, first": partial(opened, client.page, review),
        "review page, last": partial(opened, client.page, f"{review}?from={near_end}"),
        "review page, to review": partial(opened, client.page, f"{review}?show=review&from={total // 2}"),
        "review page, an empty group": partial(opened, client.page, f"{review}?show=decided"),
        "review page, a search that finds nothing": partial(opened, client.page, f"{review}?q=zqxjk"),
        "batch list": partial(opened, client.page, "/batches/"),
        "results by API, first": partial(opened, client.api, f"batches/{batch_id}/results"),
        "results by API, last": partial(opened, client.api, f"batches/{batch_id}/results?cursor={near_end}"),
    }


def memory(site: Installation) -> str:
    def megabytes(process: psutil.Process) -> float:
        return sum(one.memory_info().rss for one in (process, *process.children(recursive=True))) / 1e6

    services = filter(None, (site.web, site.worker))
    return ", ".join(f"{one.name} {megabytes(psutil.Process(one.process.popen.pid)):.0f} MB" for one in services)


def measure_growth(site: Installation, texts: list[str], options: argparse.Namespace) -> None:
    client, total = site.client, options.large_batch
    print(f"  Before a batch of {total:,}: {memory(site)}")
    start = time.perf_counter()
    batch_id = client.submit(texts[:total])
    stamps = [time.perf_counter()]
    print(f"  Accepted in {stamps[0] - start:.1f} s: {memory(site)}", flush=True)
    times = defaultdict(list)
    for stage in range(1, STAGES + 1):
        checked = total * stage // STAGES
        wait_until_checked(client, batch_id, checked)
        stamps.append(time.perf_counter())
        print(f"  {checked:>9,} checked, {stamps[-1] - stamps[-2]:6.1f} s later: {memory(site)}", flush=True)
        for name, open_page in pages(client, batch_id, total).items():
            times[name].append(seconds_of(open_page))
    first_half, second_half = stamps[STAGES // 2] - stamps[0], stamps[-1] - stamps[STAGES // 2]
    print(
        f"  {total / (first_half + second_half):.1f} comments a second."
        f" The second half took {second_half / first_half:.2f} times as long as the first."
    )
    for name, taken in times.items():
        report(name, taken, max, PAGE_TARGET)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("comments", type=Path, help="A file of comments as they come, mostly civil.")
    parser.add_argument("--mode", choices=MODES, help="Both, unless one is named.")
    parser.add_argument("--batch", type=int, default=10_000, help="Runs during the checks and pastes. 0 skips it.")
    parser.add_argument("--large-batch", type=int, default=100_000, help="For growth and pages. 0 skips it.")
    parser.add_argument("--rate", type=float, default=20, help="Checks a second.")
    parser.add_argument("--idle-seconds", type=float, default=15, help="How long to check before the batch.")
    options = parser.parse_args()
    # So that the servers are stopped too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    texts = read(options.comments, max(options.batch, options.large_batch) + WARM_UP_COMMENTS)
    length = statistics.mean(map(len, texts))
    print(f"{os.cpu_count()} cores, {platform.machine()}. The comments' mean length is {length:.0f} characters.")
    for mode in [options.mode] if options.mode else MODES:
        print(f"{mode.capitalize()} mode", flush=True)
        # The tests' launcher shortens the lease. An empty value restores the default.
        with TemporaryDirectory() as folder, MODES[mode](Path(folder), REPHRAIN_LEASE_SECONDS="") as site:
            warm_up = [*SENTENCES, *texts[-WARM_UP_COMMENTS:]]
            wait_until_checked(site.client, site.client.submit(warm_up), len(warm_up))
            if options.batch:
                measure_answers(site, texts, options)
            if options.large_batch:
                measure_growth(site, texts, options)


if __name__ == "__main__":
    main()
