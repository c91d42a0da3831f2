"""Fits paragraphs into a panel, shortening or dropping the least important ones first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from textual.geometry import Region, Size

from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, wrap_spans
from tui.drawing.charms import charm_label
from tui.drawing.shown_charm import ShownCharm
from tui.widgets.zone import Zone

ESSENTIAL = 9
"""The rank of a block that gives way only when all the others have."""


class Block(NamedTuple):
    """A paragraph, and the shorter one, if any, that stands for it when there is no room."""

    spans: Sequence[Span]
    rank: int = ESSENTIAL
    """Blocks of a lower rank give way first."""
    brief: Sequence[Span] = ()
    is_joined: bool = False
    """Whether it follows the block before it with no gap, even where there is room for one."""


def block(text: str, ink: str = "", rank: int = ESSENTIAL) -> Block:
    """Return a block in one colour. With no text, it takes no room."""
    return Block([(text, ink)] if text else [], rank)


def charm_block(charm: ShownCharm, rank: int = ESSENTIAL) -> Block:
    """Return a charm's name and rules text, of which the name stays when there is no room."""
    name = charm_label(charm)[0], "accent bold"
    return Block([name, (f": {charm.text}", "")], rank, [name])


def rows_of(blocks: Sequence[Block], width: int) -> int:
    """Return the rows that the blocks take in full, with no gaps between them."""
    return sum(len(wrap_spans(each.spans, width)) for each in blocks if each.spans)


def shorter_and_shorter(blocks: Sequence[Block]) -> Iterator[list[Block]]:
    """Yield the blocks in full, then with one more shortened each time, then one more dropped."""
    kept = list(blocks)
    order = sorted(range(len(kept)), key=lambda place: (kept[place].rank, -place))
    optional = [place for place in order if kept[place].rank < ESSENTIAL]
    steps = [
        (place, kept[place].brief) for place in order if kept[place].brief or place in optional
    ]
    yield [each for each in kept if each.spans]
    for place, spans in (*steps, *((place, ()) for place in optional)):
        kept[place] = kept[place]._replace(spans=spans)
        yield [each for each in kept if each.spans]


def draw_blocks(
    canvas: Canvas, area: Region, blocks: Sequence[Block], is_centred: bool = False
) -> None:
    """Write the blocks from the top of the area, or in its middle, with gaps if there is room."""
    for kept in shorter_and_shorter(blocks):
        if rows_of(kept, area.width) <= area.height:
            break
    spare, gaps = area.height - rows_of(kept, area.width), sum(not b.is_joined for b in kept[1:])
    gap = int(spare >= gaps)
    y = area.y + (max(0, spare - gap * gaps) // 2 if is_centred else 0)
    for place, each in enumerate(kept):
        y += gap if place and not each.is_joined else 0
        for line in wrap_spans(each.spans, area.width):
            canvas.spans(area.x, y, line, area.width)
            y += 1


class BlockList(Zone[Sequence[Block]]):
    """Shows blocks in full, on a page that scrolls."""

    DEFAULT_CSS = "BlockList { height: auto; }"

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        blocks = cast(Sequence[Block], self.shown)
        return 1 + rows_of(blocks, width - 4) + sum(not each.is_joined for each in blocks)

    def draw(self, canvas: Canvas, blocks: Sequence[Block]) -> None:
        draw_blocks(canvas, canvas.area.shrink((1, 2, 0, 2)), blocks)
