"""A codebook, as loaded from a folder of TOML."""

from pydantic import Field

from .base import Model
from .chat import Role


class Code(Model):
    id: str
    codebook: str
    category: str
    scope: Role
    name: str
    why: str
    definition: str
    exclusions: str
    kappa: float | None = None
    multiplier: float | None = None


class Codebook(Model):
    id: str
    name: str
    version: str
    codes: list[Code] = Field(default_factory=list)
