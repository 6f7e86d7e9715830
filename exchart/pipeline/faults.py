"""What a user is told when ExChart itself goes wrong."""

import traceback


def own_fault(error: Exception, debug: bool) -> str:
    if debug:
        traceback.print_exception(error)
    cause = " ".join(f"{type(error).__name__}: {error}".split())
    return f"ExChart itself failed ({cause}). `--debug DIR` shows where."
