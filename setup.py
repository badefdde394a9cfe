"""Compiles sim/engine with mypyc where there is a C compiler. The rest is in pyproject.toml."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

ENGINE = sorted(str(path) for path in Path("sim/engine").rglob("*.py") if path.stem != "__init__")
# Read by sim/batch/notice.py, which tells the user why the engine is slow.
REASON_FILE = "sim/engine/not_compiled.txt"
# mypyc's error handling makes small functions look too big to inline, so the limits are raised.
# Link-time optimisation shares the work among the cores.
GCC_FLAGS = [
    "-flto=auto",
    "-fno-semantic-interposition",
    "-fno-plt",
    "--param=max-inline-insns-auto=120",
    "--param=inline-unit-growth=60",
    "--param=large-function-insns=20000",
]
# Every turn or blow passes through these, and the calls among them cost a quarter of a duel. They
# are always inlined, so they may not call each other in a circle.
HOT = """
    begin_round take_turn decide keeps_habit act declare close_books begin_action plan_beat
    land_beat wake_time Fight.enter Ledger.spend Ledger.bank Counter.bank find_victim reaches
    attack_bonus position_modifier is_flanking is_exposed armour_class has_cover roll_attack
    goes_astray finds sees is_critical wound sneak_attack deal roll_damage Hide.lets_through injure
    hurt Amount.roll Stream.roll Stream.word
"""
HOT_LINE = re.compile(
    rf"^\w.*CPyDef_(?:[a-z0-9]+___)+(?:{'|'.join(HOT.replace('.', '___').split())})\(.*\{{$",
    re.MULTILINE,
)
# The first line of a function that runs once, or only when Python calls it.
GLUE = re.compile(
    r"^(?:PyObject \*CPyPy_.*\{|char CPyDef_\w+__top_level__.*\{|static .*\n.*void \*closure\))$",
    re.MULTILINE,
)


def can_compile() -> bool:
    """Try an empty extension: that needs the compiler, the linker and Python's headers."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text(
            "#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n"
        )
        command = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        command.build_lib = command.build_temp = folder
        try:
            command.ensure_finalized()
            command.run()
        except Exception as error:
            print(f"segsim: the engine will run interpreted: {error}", file=sys.stderr)
            return False
    return True


def why_not_compile() -> str:
    if os.environ.get("SEGSIM_INTERPRETED"):
        return "SEGSIM_INTERPRETED was set when it was installed. Install it again without that."
    if not can_compile():
        return (
            "no working C compiler was found when it was installed. "
            "Install one, with Python's headers, then install segsim again."
        )
    return ""


def compiled_engine() -> list[Extension]:
    from mypyc.build import mypycify

    # The rest of the package is skipped, for its libraries are not there at build time.
    flags = ["--config-file=", "--follow-imports=skip", "--cache-dir=build/mypy"]
    extensions = mypycify([*flags, *ENGINE], group_name="sim.engine.compiled", debug_level="0")
    if compiler_is_gcc():
        tune_for_gcc(extensions[0])
    return extensions


def compiler_is_gcc() -> bool:
    command = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "")
    if sys.platform != "linux" or not command:
        return False
    version = subprocess.run([*command, "--version"], capture_output=True, text=True).stdout
    return "Free Software Foundation" in version


def tune_for_gcc(engine: Extension) -> None:
    """Spend the compiler's time on the rules, and not on what only joins them to Python."""
    engine.extra_compile_args = [*engine.extra_compile_args, *GCC_FLAGS]
    engine.extra_link_args = [*engine.extra_link_args, "-O3", *GCC_FLAGS]
    for source in map(Path, engine.sources):
        if source.name.startswith("__native"):
            code = source.read_text(encoding="utf-8")
            code = GLUE.sub(r"__attribute__((cold)) \g<0>", code)
            code = HOT_LINE.sub(r"inline __attribute__((always_inline)) \g<0>", code)
            source.write_text(code, encoding="utf-8")


class FreshBuild(build_py):
    def run(self) -> None:
        # Modules of an earlier build that the source no longer has must not be shipped.
        for stale in Path(self.build_lib).rglob("*.py"):
            stale.unlink()
        super().run()
        examples = Path(self.build_lib, "sim/data/examples")
        shutil.rmtree(examples, ignore_errors=True)
        examples.mkdir(parents=True)
        for scenario in Path("scenarios").glob("*.toml"):
            shutil.copy(scenario, examples)
        if reason:
            Path(self.build_lib, REASON_FILE).write_text(reason, encoding="utf-8")


# An editable install stays interpreted: a compiled module beside its source would hide edits.
building = "bdist_wheel" in sys.argv
reason = why_not_compile() if building else ""
setup(
    ext_modules=compiled_engine() if building and not reason else [],
    cmdclass={"build_py": FreshBuild},
)
