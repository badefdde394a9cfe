"""Writing a figure to a file."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from sim.errors import InputError, located

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PICTURE_TYPES = (".png", ".svg", ".pdf")


def check_picture_name(file: Path) -> None:
    if file.suffix.lower() not in PICTURE_TYPES:
        problem = f"end the name with one of: {', '.join(PICTURE_TYPES)}."
        raise InputError(problem, "--plot", str(file))


def save_picture(plot: "Callable[[Axes], object]", file: Path, size: tuple[float, float]) -> None:
    check_picture_name(file)
    from matplotlib.figure import Figure

    figure = Figure(figsize=size, layout="constrained")
    plot(figure.add_subplot())
    with located("--plot", str(file)):
        try:
            file.absolute().parent.mkdir(parents=True, exist_ok=True)
            figure.savefig(file, dpi=150)
        except OSError as error:
            problem = f"cannot be written ({error.strerror}). Choose another path."
            raise InputError(problem) from None
