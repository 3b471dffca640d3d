import re
from typing import Any

from markupsafe import Markup

from lastbone.store.drafts import Shot
from lastbone.web.review.picture import picture


def marked(reading: Any, marks: Any, tap: Any) -> Markup:
    drawn = str(picture(Shot(0, 0, "live", reading), marks, lambda piece, half: tap(piece.place, half)))
    return Markup(re.sub("<image.*?</image>", "", drawn))
