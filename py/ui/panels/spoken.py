"""What a screen reader is told."""

from ..markup import Html, fragment
from ..view import View


def spoken(view: View) -> Html:
    return fragment()
