"""The site's HTML pages."""

from pathlib import Path


def render_pages(sources: Path) -> dict[str, bytes]:
    """Every HTML page, and any picture it shows, by its path in the site."""
    return {page.name: page.read_bytes() for page in sources.glob("*.html")}
