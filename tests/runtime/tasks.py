"""Tasks that worker processes import."""

import os


def die_once(marker, number):
    """Kills the first worker that gets item 4. Returns the worker's process id."""
    if number == 4 and not marker.exists():
        marker.touch()
        os._exit(1)
    return os.getpid()


def die_on(fatal, number):
    if number == fatal:
        os._exit(1)
    return number
