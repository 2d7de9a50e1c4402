"""The native reasoners, which run in a child process: rustdl, HermiT and a search for models with clingo."""
