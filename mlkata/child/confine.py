"""Shuts a child in before it runs someone else's code. Linux only.

Landlock decides which files it can open. seccomp leaves it only the system calls that computing
needs, so it cannot use the network, start a process, signal another or lift its limits.
"""

import errno
import os
import resource
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from py_landlock import AccessFs, Landlock

from mlkata.child.messages import Confinement

_NOBODY = 65534
_CLONE_THREAD = 0x10000
_LIMITS = {resource.RLIMIT_FSIZE: 16 * 2**20, resource.RLIMIT_NOFILE: 64}
_HARMLESS_CALLS = """
    read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 pipe pipe2 fsync ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir unlink unlinkat rmdir rename renameat renameat2
    mmap munmap mremap mprotect madvise mbind brk futex set_robust_list rseq membarrier
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer
    clock_gettime clock_getres gettimeofday time times nanosleep clock_nanosleep pause
    poll ppoll select pselect6 sched_yield sched_getaffinity getrandom getrusage sysinfo uname
    getpid getppid gettid getuid geteuid getgid getegid exit exit_group
"""


class _UnreadableIsAbsent:
    """NumPy and SciPy try optional packages, and expect an ImportError where there is none."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        spec = None if path else PathFinder.find_spec(name)
        if spec and spec.origin and not _can_open(spec.origin):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def confine(confinement: Confinement, scratch: Path) -> None:
    """Raises if any step fails, or if a secret can still be opened afterwards."""
    os.chdir(scratch)
    threads = {name: value for name, value in os.environ.items() if name.endswith("_THREADS")}
    os.environ.clear()
    os.environ.update(threads, HOME=str(scratch), TMPDIR=str(scratch))
    sys.dont_write_bytecode = True
    for limit, value in _LIMITS.items():
        resource.setrlimit(limit, (value, value))
    if confinement.by == "landlock":
        _file_rules(confinement.secrets).allow_read_write(scratch).apply()
    else:
        _become_nobody(scratch)
    _restrict_system_calls()
    sys.meta_path.insert(0, _UnreadableIsAbsent())
    for secret in confinement.secrets:
        if _can_open(secret):
            raise PermissionError(f"{secret} would still be readable")


def _can_open(path: str) -> bool:
    try:
        os.close(os.open(path, os.O_RDONLY))
    except OSError:
        return False
    return True


def prepare(confinement: Confinement) -> None:
    """Do in the fork server, once, what would be the same in every child."""
    _system_call_rules()
    if confinement.by == "landlock":
        _file_rules(confinement.secrets)


@cache
def _file_rules(secrets: tuple[str, ...]) -> Landlock:
    folders, files = _readable(secrets)
    rules = Landlock(strict=False).allow_read(*folders)
    rules.add_path_rule(*files, access=AccessFs.READ_FILE)
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    # Names only: the import system lists these to find NumPy and the standard library.
    return rules.add_path_rule(*_import_folders(), access=AccessFs.READ_DIR)


def _import_folders() -> set[Path]:
    return {Path(sysconfig.get_path("stdlib")), *(package.parent for package in _packages())}


def _packages() -> list[Path]:
    specs = [find_spec(name) for name in ("numpy", "scipy")]
    return [Path(spec.origin).resolve().parent for spec in specs if spec and spec.origin]


def _readable(secrets: tuple[str, ...]) -> tuple[list[Path], list[Path]]:
    """The standard library, NumPy, SciPy and the shared libraries that they load."""
    mapped = {
        line.split(maxsplit=5)[-1] for line in Path("/proc/self/maps").read_text().splitlines()
    }
    roots = {
        Path(path).parent for path in mapped if Path(path).name.startswith("lib") and ".so" in path
    }
    roots |= {Path(sysconfig.get_path("stdlib")), Path(sysconfig.get_config_var("DESTSHARED"))}
    roots |= {path for package in _packages() for path in (package, package.with_suffix(".libs"))}
    roots |= {Path("/etc/ld.so.cache"), Path("/dev/urandom")}
    installed = {Path(path) for path in sys.path if path.endswith("-packages")}
    installed.add(Path(sysconfig.get_path("stdlib"), "site-packages"))
    hidden = {path.resolve() for path in {*installed, *map(Path, secrets)}}
    paths = {path for root in roots if root.exists() for path in _without(root.resolve(), hidden)}
    return [p for p in paths if p.is_dir()], [p for p in paths if not p.is_dir()]


def _without(path: Path, hidden: set[Path]) -> Iterator[Path]:
    """A rule covers a whole tree, so a tree that holds something hidden is taken apart."""
    if path in hidden:
        return
    if not any(secret.is_relative_to(path) for secret in hidden):
        yield path
        return
    for child in path.iterdir():
        if not child.is_symlink():
            yield from _without(child, hidden)


def _become_nobody(scratch: Path) -> None:
    os.chown(scratch, _NOBODY, _NOBODY)
    os.setgroups([])
    os.setresgid(_NOBODY, _NOBODY, _NOBODY)
    os.setresuid(_NOBODY, _NOBODY, _NOBODY)
    for needed in (Path(sysconfig.get_path("stdlib")), *_packages()):
        if not os.access(needed, os.R_OK):
            raise PermissionError(f"an unprivileged user cannot read {needed}")


def _restrict_system_calls() -> None:
    from pyseccomp import ALLOW, EQ, Arg

    calls = _system_call_rules()
    for name in ("kill", "tgkill"):
        calls.add_rule(ALLOW, name, Arg(0, EQ, os.getpid()))
    calls.load()


@cache
def _system_call_rules() -> Any:
    # Imported here because it looks for libseccomp, and raises if there is none.
    from pyseccomp import ALLOW, EQ, ERRNO, LE, MASKED_EQ, Arg, SyscallFilter

    calls = SyscallFilter(ERRNO(errno.EPERM))
    for name in _HARMLESS_CALLS.split():
        calls.add_rule(ALLOW, name)
    for name, flags in [("open", 1), ("openat", 2)]:
        # Before Linux 6.2, Landlock lets O_TRUNC empty a file that is opened for reading.
        for mask, value in [
            (os.O_TRUNC, 0),
            (os.O_ACCMODE, os.O_WRONLY),
            (os.O_ACCMODE, os.O_RDWR),
        ]:
            calls.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, mask, value))
    for name, mode in [("mkdir", 1), ("mkdirat", 2)]:
        # A folder that its owner cannot list would hide its size from the watchdog.
        calls.add_rule(ALLOW, name, Arg(mode, MASKED_EQ, 0o700, 0o700))
    calls.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    calls.add_rule(ALLOW, "prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))
    # Duplicating and flags, but not F_SETOWN, which aims signals at another process.
    calls.add_rule(ALLOW, "fcntl", Arg(1, LE, 4))
    calls.add_rule(ALLOW, "fcntl", Arg(1, EQ, 1030))
    # With these errors the C library and Python fall back on calls that are allowed.
    calls.add_rule(ERRNO(errno.ENOSYS), "clone3")
    calls.add_rule(ERRNO(errno.ENOTTY), "ioctl")
    return calls
