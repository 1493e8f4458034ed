"""A page's links lead somewhere, and a reader can get to it from the README."""

from pathlib import Path

from page import Fault, Page


def destination(page: Page, link: str) -> Path:
    file = link.partition("#")[0]
    return (page.path.parent / file).resolve() if file else page.path


def check_link(page: Page, link: str) -> None:
    file, anchor = destination(page, link), link.partition("#")[2]
    if not file.exists():
        raise Fault(f"the link `{link}` leads to no file")
    if anchor and anchor not in (anchors := Page(file).anchors()):
        raise Fault(f"the link `{link}` leads to no heading; that page has: {', '.join(anchors)}")


def check_reachable(page: Page, readme: Path) -> None:
    reached = [readme]
    for path in reached:
        linking = Page(path)
        files = {destination(linking, link) for _, link in linking.links()}
        reached += [file for file in files - set(reached) if file.suffix == ".md" and file.exists()]
    if page.path not in reached:
        raise Fault("no chain of links leads here from README.md; link this page from another")
