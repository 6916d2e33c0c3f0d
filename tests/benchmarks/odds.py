"""The whole `odds` command, uncached, against plain C: about 60 s for its three exact figures.

Pass `--rules FILE` to time another rule set. Memory is measured where `resource` exists.
"""

import json
import os
import subprocess
import sys
import tempfile
import time

BASELINE_S = 60
MOST_RATIO = 5
MOST_MB = 2000


def timed_run(cache):
    arguments = [argument for argument in sys.argv[1:] if argument != "--json"]
    folders = dict.fromkeys(("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), cache)
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "dealer_assist", "odds", *arguments],
        env=os.environ | folders,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return time.perf_counter() - start


def usage():
    if sys.platform == "win32":
        return {"cpu_s": None, "peak_mb": None}
    import resource

    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return {"cpu_s": round(used.ru_utime + used.ru_stime, 1), "peak_mb": used.ru_maxrss // 1024}


def main():
    with tempfile.TemporaryDirectory() as cache:
        seconds, used = timed_run(cache), usage()
        cached_s = timed_run(cache)
    ratio = seconds / BASELINE_S
    if "--json" in sys.argv:
        print(json.dumps({"seconds": seconds, "ratio": ratio, "cached_s": cached_s} | used))
        return
    print(f"{seconds:.1f} s ({used['cpu_s']} s of CPU); from the cache, {cached_s:.2f} s")
    print(f"Ratio to {BASELINE_S} s: {ratio:.2f}, aim 1, target {MOST_RATIO}")
    print(f"Peak memory {used['peak_mb']} MB, target {MOST_MB}")


if __name__ == "__main__":
    main()
