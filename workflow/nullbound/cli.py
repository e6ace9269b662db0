"""The command line. Each command imports what it needs, so that --help is instant."""

import argparse
import io
import os
import sys
from pathlib import Path
from typing import Any

from nullbound import InputError, __version__
from nullbound.garbage import rarely_collected
from nullbound.terminal import complain

STATUS = "Exit status: 0 all was read; 1 finished, but something had a problem; 2 nothing could be done."


def _positive(text: str) -> int | None:
    if text == "all":
        return None
    if not text.isdigit() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number of at least 1, or all")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    description = (
        "Upper bounds on the probability of the null hypothesis, for Bayesian models that pass a check."
    )
    parser = argparse.ArgumentParser("nullbound", description=description, epilog=STATUS)
    parser.add_argument("--version", action="version", version=f"nullbound {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    settings = argparse.ArgumentParser(add_help=False)
    settings.add_argument(
        "--set", action="append", default=[], metavar="KEY=VALUE", help="a setting, such as gamma=0.05"
    )
    settings.add_argument("--configfile", type=Path, metavar="FILE", help="your own copy of config.yaml")

    def command(name: str, purpose: str, **more: Any) -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.", **more
        )

    run = command(
        "run", "write PDF reports", parents=[settings], epilog=f"Arguments after -- go to Snakemake. {STATUS}"
    )
    run.add_argument(
        "path", metavar="PATH", help="a table, a manuscript, a study folder, or a folder of those"
    )
    run.add_argument("--out", metavar="DIR", help="the output folder (default: results)")
    run.add_argument(
        "--cores", type=_positive, metavar="N", help="how many jobs to run at once (default: all cores)"
    )
    run.add_argument("--supplement", action="store_true", help="also write a journal supplement")
    run.add_argument("--quiet", action="store_true", help="print only changes and problems")
    run.add_argument("--slurm", action="store_true", help="submit the jobs to Slurm")
    table = command(
        "table",
        "print results.csv for a file or study, or all-results.csv for a folder of them",
        parents=[settings],
        epilog=STATUS,
    )
    table.add_argument("path", metavar="PATH")

    edit = command("edit", "write or refresh the sheet in which to correct what was read", parents=[settings])
    edit.add_argument("path", type=Path, metavar="PATH", help="a table, a manuscript or a study folder")
    calc = command("calc", "explain one result", parents=[settings])
    calc.add_argument(
        "result", nargs="+", metavar="RESULT", help='as a paper prints it: "t(28) = 3.9, n = 29"'
    )
    command("init", "make a study folder to fill in").add_argument("path", type=Path, metavar="DIR")
    return parser


@rarely_collected()
def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    split = words.index("--") if "--" in words and words[0] == "run" else len(words)
    arguments = _parser().parse_args(words[:split])
    arguments.extra = words[split + 1 :]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")

    try:
        from nullbound import commands

        return int(getattr(commands, arguments.command)(arguments))
    except InputError as error:
        for line in str(error).split("\n"):
            complain(line)
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if isinstance(error, BrokenPipeError) or "Broken pipe" in str(error):  # as after `| head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141
        complain(f"{error.filename or 'output'}: {error.strerror or error}")
    return 2
