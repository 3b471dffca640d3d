"""Each phone costs five open files, and macOS starts a program with room for 256."""

import sys
from contextlib import suppress

# The most that every version of macOS grants.
WANTED = 10240


def allow_a_full_hall() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if soft != resource.RLIM_INFINITY and soft < WANTED:
            most = WANTED if hard == resource.RLIM_INFINITY else min(hard, WANTED)
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
