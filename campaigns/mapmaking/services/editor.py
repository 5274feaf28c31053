"""Edit, undo and redo in the map editor. Each returns a sentence that says what it did."""

from campaigns.access.models import Seat
from campaigns.common.exceptions import Conflict
from campaigns.feeds.selectors import latest_seq
from campaigns.mapmaking.editor.edits import draw
from campaigns.mapmaking.editor.history import next_step, undo_or_redo_patches
from campaigns.mapmaking.editor.reveal_brush import apply_stroke, undo_or_redo_stroke
from campaigns.mapmaking.editor.stocking import stock
from campaigns.mapmaking.editor.writer import MapWriter
from campaigns.mapmaking.schemas.editor import ChartStroke, Drawing, EditHistory, EditResult, Stock
from campaigns.maps.models import Map
from rules.core.words import counted

_HEXES_NAMED = 5


def history_of(map: Map, author: Seat) -> EditHistory:
    undo, redo = (next_step(map, author, undo=way) for way in (True, False))
    return EditHistory(undo=undo.summary if undo else None, redo=redo.summary if redo else None)


def edit_map(map: Map, author: Seat, edit: Drawing | ChartStroke | Stock) -> EditResult:
    if isinstance(edit, Stock):
        changed = len(stock(map, author, edit).changed)
        return _result(map, author, f"Stocked {counted(changed, 'hex', 'hexes')}.", changed=changed)
    if isinstance(edit, ChartStroke):
        apply_stroke(map, author, edit)
        return _result(map, author, "The chart is changed.", changed=len(set(edit.hexes)))
    changed = len(draw(map, author, edit).changed)
    return _result(map, author, f"Changed {counted(changed, 'hex', 'hexes')}.", changed=changed)


def undo_or_redo(map: Map, author: Seat, *, undo: bool) -> EditResult:
    verb = "undo" if undo else "redo"
    edit = next_step(map, author, undo=undo)
    if not edit:
        raise Conflict(f"nothing_to_{verb}", f"You have no edit of this map to {verb}.")
    done, refused = f"{verb.capitalize()}ne: {edit.summary}.", f"Could not {verb}: {edit.summary}."
    if edit.order:
        count = len(set(edit.order.body["hexes"]))
        if undo_or_redo_stroke(edit, edit.order, undo=undo):
            return _result(map, author, done, changed=count)
        return _result(map, author, f"{refused} The party has played on, so its chart stays as it is.", kept=count)
    writer = undo_or_redo_patches(map, edit, undo=undo)
    detail = f"{done if writer.layers else refused} {_left_alone(writer)}" if writer.kept else done
    return _result(map, author, detail, changed=len(writer.changed), kept=len(writer.kept))


def _left_alone(writer: MapWriter) -> str:
    names = [writer.map.naming.of(*number) for number in sorted(place for place in writer.kept if len(place) > 1)]
    labels = ", ".join(names[:_HEXES_NAMED] + ["a page or picture"] * (len(names) < len(writer.kept)))
    more = f" and {len(names) - _HEXES_NAMED:,} more" if len(names) > _HEXES_NAMED else ""
    return f"Someone has changed or used {labels}{more} since, and that stays as it is."


def _result(map: Map, author: Seat, detail: str, changed: int = 0, kept: int = 0) -> EditResult:
    seq = latest_seq(author.audience_id)
    return EditResult(**dict(history_of(map, author)), changed=changed, kept=kept, detail=detail, seq=seq)
