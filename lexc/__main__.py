"""Where the `lexc` command starts."""

import signal


def main() -> None:
    # While modules load there is nothing to tidy up, and Python's own way with Ctrl-C would print a traceback.
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from lexc.cli import main as run

    run(loaded=lambda: signal.signal(signal.SIGINT, usual))


if __name__ == "__main__":
    main()
