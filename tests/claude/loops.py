"""Playwright keeps an event loop on the main thread, so code that starts its own needs another."""

from concurrent.futures import ThreadPoolExecutor


def in_thread(function, *args):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function, *args).result()
