"""What all models share."""

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    # Schemas are built on first use, which shortens start-up in the browser.
    # Inputs stay out of validation errors, so a person's text never reaches a log.
    model_config = ConfigDict(defer_build=True, hide_input_in_errors=True)


class InputError(ValueError):
    """Input that holds no chat or is refused. The message is written for the person."""

    def __init__(self, message: str, id: str = "bad-input") -> None:
        super().__init__(message)
        self.id = id
