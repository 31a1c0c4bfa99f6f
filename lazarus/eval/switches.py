"""The grid of an ablation: each variant is a change of settings."""

from dataclasses import dataclass
from typing import Any, Literal

from lazarus.settings import Settings

Need = Literal["vectors", "model"]


@dataclass(frozen=True)
class Switch:
    name: str
    group: str
    label: str
    changes: dict[str, Any]
    needs: Need | None = None
    #: What is left of it when there is no model.
    without_model: str = ""


def switches(settings: Settings) -> list[Switch]:
    return [*_baselines(), *_budgets(), *_removals(settings), *_model_parts(settings)]


def _baselines() -> list[Switch]:
    """Each adds one stage to the last."""
    off = dict.fromkeys(("router", "summaries", "sparse", "scope_filter", "rerank"), False)
    changes: dict[str, Any] = {"retries": 0, **off}
    grid = []
    for name, label, stage in (
        ("dense", "Dense", "dense"),
        ("hybrid", "Hybrid", "sparse"),
        ("hybrid-filter", "Hybrid + filter", "scope_filter"),
        ("hybrid-filter-rerank", "Hybrid + filter + rerank", "rerank"),
    ):
        changes = changes | {stage: True}
        grid.append(Switch(name, "Single pass", label, changes, "vectors"))
    return grid


def _budgets() -> list[Switch]:
    labels = ("No retry", "1 retry", "2 retries")
    return [
        Switch(f"retries-{n}", "Retry budget", label, {"retries": n})
        for n, label in enumerate(labels)
    ]


def _removals(settings: Settings) -> list[Switch]:
    def without(name: str, label: str, without_model: str = "", **changes: Any) -> Switch:
        return Switch(f"no-{name}", "Without", label, changes, None, without_model)

    quoting = "There is no model to prompt, so this changes only how strictly builtin quotes."
    return [
        without("k-escalation", "k escalation", ks=settings.ks[:1]),
        without("prompt-escalation", "Prompt escalation", quoting, prompts=settings.prompts[:1]),
        without("threshold-decay", "Threshold decay", thresholds=settings.thresholds[:1]),
        without("segments", "Segments", segments=False),
        without("router", "The router", router=False),
        without("unit-aware", "Unit-aware matching", unit_aware=False),
        without("recompute", "Recomputation", recompute=False),
    ]


def _model_parts(settings: Settings) -> list[Switch]:
    """Each is turned the other way from how it is set."""
    labels = {
        "llm_judge": "the LLM judge",
        "memory": "experience memory",
        "roles": "analyst roles",
        "vision": "page images",
    }
    return [
        Switch(
            setting.replace("_", "-"),
            "With a model",
            f"{'Without' if getattr(settings, setting) else 'With'} {label}",
            {setting: not getattr(settings, setting)},
            "model",
        )
        for setting, label in labels.items()
    ]
