"""Whether the models that a simulated client needs are installed."""

from core.tasks.toolkit import PRACTISING
from desktop.shared.backend import Backend
from models.errors import ModelMissing


def can_practise(backend: Backend) -> bool:
    """Tells the user what is missing, if anything is."""
    try:
        for name in PRACTISING:
            backend.toolkit.classifier(name)
    except ModelMissing as missing:
        backend.said.emit(str(missing))
        return False
    return True
