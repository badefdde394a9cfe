"""What plays no fight: writing and checking a scenario, the tables, and exact odds."""

from typing import Any, overload

from sim import content
from sim.batch.settings import PathLike
from sim.chances.inputs import Given, Written, by_name
from sim.chances.questions import list_questions, trial_of
from sim.errors import InputError
from sim.loading.scenario import Source, blueprint_of, changed
from sim.outfile import check_replacing, path_of, writing
from sim.render.catalogue import list_actions, list_rulings, render_actions, render_rulings
from sim.render.descriptions import describe_scenario
from sim.results.catalogue import Catalogue
from sim.results.odds import Odds
from sim.results.outputs import Outputs
from sim.scenario.changes import Changes


def new(file: PathLike | None = None, *, overwrite: bool = False) -> str:
    """Give the text of a commented scenario to start from, and write it to `file` if given."""
    if file is None:
        return content.template()
    path = path_of(file, "")
    if path.suffix.lower() in (".json", ".yaml", ".yml"):
        raise InputError("the example is TOML. End the name with .toml.", file=str(file))
    check_replacing(path, "", (), overwrite)
    with writing(path, "") as draft:
        draft.write_text(content.template(), encoding="utf-8")
    return content.template()


def check(scenario: Source, *, set: Changes = (), ruleset: str | None = None) -> dict[str, Any]:
    """Validate a scenario, and give its sheets as understood, with distances in squares."""
    return describe_scenario(blueprint_of(changed(scenario, set, ruleset)))


def actions() -> Catalogue:
    """Every action by id: its segments, whether it provokes, and whether it is simulated."""
    return Catalogue(list_actions(), render_actions)


def rules() -> Catalogue:
    """Every ruling by key: its default, its choices and its reason."""
    return Catalogue(list_rulings(), render_rulings)


@overload
def odds() -> dict[str, Any]: ...
@overload
def odds(
    question: str,
    with_: Written = (),
    *,
    plot: PathLike | None = None,
    overwrite: bool = False,
    **inputs: Any,
) -> Odds: ...
def odds(
    question: str | None = None,
    with_: Written = (),
    *,
    plot: PathLike | None = None,
    overwrite: bool = False,
    **inputs: Any,
) -> Odds | dict[str, Any]:
    """Work out exact odds, as in `odds("d20+7 vs 15")` or `odds("taming", rank=2)`.

    Args:
        question: a roll, or the name of a trial. Without one, a dict lists what can be asked.
        with_: the inputs that `--with` gives, as a dict or as "NAME=VALUE" texts.
        plot: a PNG, SVG or PDF file to draw the distribution in.
        overwrite: replace that file if it exists.
        inputs: more inputs, by name.
    """
    written = {**by_name(with_), **by_name(inputs.pop("with", ())), **inputs}
    if question is None:
        if written or plot is not None:
            raise InputError("--with and --plot need a question. `segsim odds` lists them.")
        return list_questions()
    outputs, trial = Outputs(plot, overwrite=overwrite), trial_of(question)
    outputs.check(())
    answer = Odds(trial, Given(trial.inputs, written))
    outputs.write(answer)
    return answer
