"""A claim on one instance."""

from dataclasses import dataclass

from .evaluation import Binding
from .limits import Undefined
from .sampling import Instance


@dataclass(frozen=True)
class Failure:
    instance: Instance
    binding: Binding


def failure(instance: Instance) -> Failure | None:
    """Where the last relation is certainly false, if anywhere. It must be defined at all of its indices."""
    claim, cases = instance.ground.survey.relations[-1], instance.ground.cases[-1]
    verdicts = [instance.scope.holds(claim, binding) for binding in cases]
    if False in verdicts:
        return Failure(instance, cases[verdicts.index(False)])
    if None in verdicts and claim.sign in "≠<≺":
        raise Undefined("its sides cannot be told apart")
    return None
