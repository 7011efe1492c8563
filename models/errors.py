"""Failures whose message is one plain sentence that holds no user text."""


class ModelError(Exception):
    pass


class ModelMissing(ModelError):
    pass


class DownloadFailed(ModelError):
    pass


class WorkerStopped(ModelError):
    pass


class Cancelled(ModelError):
    def __init__(self, message: str = "Cancelled.") -> None:
        super().__init__(message)


class ContextFull(ModelError):
    pass
