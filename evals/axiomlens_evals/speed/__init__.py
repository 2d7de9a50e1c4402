"""Speed runs. Each topic is a module with `measure(bench) -> Iterator[Row]`; see `bench` and `command`."""
