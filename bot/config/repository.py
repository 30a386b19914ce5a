"""A repository's own file, `.github/shipmate.yml`, under the operator's settings."""

from collections.abc import Mapping

from bot.config.operator import Config
from bot.config.parsing import load_yaml, validate
from bot.domain.settings import RepoSettings
from bot.domain.values import Problem

FILES = (".github/shipmate.yml", ".github/shipmate.yaml")
LIMITS = ("max_parallel", "max_review_cycles")


def settings_for(config: Config, repo: str, files: Mapping[str, bytes]) -> RepoSettings:
    """The operator's keys win. A repository can lower a limit or protect more paths, and never the reverse."""
    if len(files) > 1:
        raise Problem(f"Both `{FILES[0]}` and `{FILES[1]}` exist. Keep one.")
    own = next((validate(RepoSettings, load_yaml(text, name), name) for name, text in files.items()), RepoSettings())
    operator = config.repo(repo)
    for where, each in ((f"`{FILES[0]}`", own), ("the operator's file", operator)):
        if each.infer and "infer" in each.model_fields_set and (each.setup or each.gates):
            raise Problem(f"Nothing is inferred beside `setup` or `gates`, so remove them or `infer` from {where}.")
    changes = {key: getattr(operator, key) for key in operator.model_fields_set & RepoSettings.model_fields.keys()}
    if {"setup", "gates"} & (own.model_fields_set | operator.model_fields_set):
        changes["infer"] = False
    if changes.get("image", own.image) and config.sandbox.backend != "container":
        raise Problem('`image` needs the operator to set `backend = "container"` under `[sandbox]`.')
    changes["protected_paths"] = [*own.protected_paths, *operator.protected_paths]
    changes["sensitive_paths"] = [*own.sensitive_paths, *operator.sensitive_paths]
    changes["max_ci_repairs"] = min(
        operator.max_ci_repairs,
        own.max_ci_repairs if "max_ci_repairs" in own.model_fields_set else operator.max_ci_repairs,
    )
    changes["blocked_commands"] = [
        *config.execution.blocked_commands,
        *operator.blocked_commands,
        *own.blocked_commands,
    ]
    for key in LIMITS:
        ceiling = getattr(operator, key) or getattr(config.execution, key)
        changes[key] = min(ceiling, getattr(own, key) or ceiling)
    return own.model_copy(update=changes)
