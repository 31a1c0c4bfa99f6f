"""Reports that are one file each: no script, and nothing fetched."""

from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from lazarus.eval.comparison import Ablation
from lazarus.eval.report import charts
from lazarus.eval.results import Result
from lazarus.eval.summary import Summary
from lazarus.finance.quantities import format_quantity


def evaluation_page(summary: Summary, results: Sequence[Result]) -> str:
    asked = [result for result in results if not result.missing]
    return _render(
        "evaluation.html",
        run=summary,
        results=asked,
        by_id={result.id: result for result in asked},
        numbers={result.id: number for number, result in enumerate(asked, start=1)},
        flow=charts.flow(summary.flow),
    )


def ablation_page(ablation: Ablation) -> str:
    return _render("ablation.html", run=ablation, forest=charts.forest(ablation.rows))


def ablation_plot(ablation: Ablation) -> str:
    return _render("forest.svg", run=ablation, forest=charts.forest(ablation.rows))


def _render(template: str, **values: Any) -> str:
    environment = Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "percent": lambda share: f"{share:.1%}",
        "points": lambda change: f"{change * 100:+.1f}".replace("-", "−"),
        "figure": lambda value: format_quantity(value.amount, value.unit),
    }
    return environment.get_template(template).render(**values)
