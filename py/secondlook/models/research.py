"""The workbench's stored formats."""

from typing import Literal, Self

from pydantic import ConfigDict, Field, model_validator

from .base import Model
from .chat import Role


class Passage(Model):
    code: str
    start: int = Field(ge=0)
    end: int


class GoldRow(Model):
    """One labelled message. A code in neither list is unknown, not negative."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    version: Literal[1] = 1
    text: str
    role: Role
    present: list[str] = Field(default_factory=list)
    absent: list[str] = Field(default_factory=list)
    passages: list[Passage] = Field(default_factory=list)
    # Rows that give both are read together, in the order of their turns. Any other row is read alone.
    conversation: str | None = None
    turn: int | None = Field(default=None, ge=0)
    # Rows of one group are not independent, so intervals resample them together.
    group: str | None = None
    synthetic: bool = False

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not {"present", "absent"} & self.model_fields_set:
            raise ValueError("a row needs a list named present or absent")
        if both := set(self.present) & set(self.absent):
            raise ValueError(f"{min(both)} is both present and absent")
        for passage in self.passages:
            if passage.code not in self.present:
                raise ValueError(f"a passage marks {passage.code}, which is not listed as present")
            if not passage.start < passage.end <= len(self.text):
                raise ValueError(f"the passage of {passage.code} is empty or lies outside the text")
        return self
