"""For a test's script: kill its process at a call of `owner`'s `name`, once it has `survived` so many."""

ARM_THE_KILL = """
import os, pkgutil, signal

owner, calls = pkgutil.resolve_name(owner), []
original = getattr(owner, name)

def die(*arguments, **options):
    calls.append(name)
    if len(calls) > int(survived):
        os.kill(os.getpid(), signal.SIGKILL)
    return original(*arguments, **options)

setattr(owner, name, die)
"""
