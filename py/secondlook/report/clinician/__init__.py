"""One page for a clinician: what it holds, and its two forms."""

from .contents import clinicians_page
from .forms import as_node, as_text

__all__ = ["as_node", "as_text", "clinicians_page"]
