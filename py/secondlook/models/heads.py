"""The stored format of heads that a lab has trained."""

from typing import Annotated, Literal

from pydantic import Field

from .base import Model
from .codebook import Code

# A sentence's mean hidden state at the encoder's gate, and then at its top.
VECTOR = 2 * 384

Number = Annotated[float, Field(ge=-1e6, le=1e6)]


class TrainedHead(Model):
    """A sentence is marked from a score of 0."""

    precision: float = Field(ge=0, le=1)
    bias: Number
    # On our own head's score above its threshold, if the code has one.
    shipped_weight: Number
    weights: list[Number] = Field(min_length=VECTOR, max_length=VECTOR)


class HeadsFile(Model):
    format: Literal["secondlook-heads"]
    version: Literal[1]
    # The hash of the encoder. On any other, the weights mean nothing.
    encoder: str
    # Those that are not built in, without their rules and examples.
    codes: list[Code]
    heads: dict[str, TrainedHead] = Field(min_length=1)
    # The fingerprints of the conversations that it learned from.
    trained_on: list[str]
