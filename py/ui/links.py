"""Links from the page to the manual."""

from .markup import Html, h

RULES_PAGE: str | None = None
"""Where the site has the rules reference, if it has one."""


def rule_url(rule: str) -> str | None:
    return f"{RULES_PAGE}#{rule}" if RULES_PAGE and rule else None


def rule_link(rule: str) -> Html | None:
    url = rule_url(rule)
    return h("a.rule", "?", href=url, target="_blank", aria_label="Read the rule") if url else None
