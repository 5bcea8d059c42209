"""Compiles the kernels. With no C compiler the install still succeeds, and they run interpreted."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

# A build for the tests, in which an index out of range raises instead of corrupting memory.
CHECKED = os.environ.get("MAZEKIT_BOUNDS_CHECKS") == "1"
SHARED = "mazekit.kernels._memoryviews"  # Cython's support code, built once instead of once a kernel


class AllOrNothing(build_ext):
    """Compiled kernels call each other in C, so a mix of compiled and interpreted ones cannot run."""

    def finalize_options(self):
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def build_extensions(self):
        if self.compiler.compiler_type == "unix":
            level = [] if "-O" in os.environ.get("CFLAGS", "") else ["-O3"]
            for extension in self.extensions:
                # Fused multiply-add would round differently from the interpreted kernels.
                extension.extra_compile_args = [*level, "-g0", "-ffp-contract=off"]
        super().build_extensions()

    def run(self):
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            self.warn(f"the kernels did not compile ({error}); they will run interpreted, and slowly")
            for extension in self.extensions:
                Path(self.build_lib, self.get_ext_filename(extension.name)).unlink(missing_ok=True)
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


build_dir = "build/checked" if CHECKED else "build/cython"
kernels = [
    Extension(".".join(types.with_suffix("").parts[1:]), [types.with_suffix(".py").as_posix()])
    for types in sorted(Path("src/mazekit/kernels").rglob("*.pxd"))
    if types.stem != "native"
]
setup(
    cmdclass={"build_ext": AllOrNothing},
    ext_modules=cythonize(
        [*kernels, Extension(SHARED, ["src/mazekit/kernels/_memoryviews.c"])],
        build_dir=build_dir,
        include_path=["src"],
        shared_utility_qualified_name=SHARED,
        compiler_directives={
            "language_level": 3,
            "annotation_typing": False,
            "auto_pickle": False,
            "boundscheck": CHECKED,
            "cdivision": True,
            "infer_types": True,
            "initializedcheck": CHECKED,
            "wraparound": False,
        },
    ),
)
