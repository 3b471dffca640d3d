"""Buttons, cards, notes and fields, all sized for a thumb. Their styles are in assets/controls.css."""

from collections.abc import Mapping, Sequence
from typing import Literal

import htpy as h

from lastbone.screens.context import Attributes, Context

ButtonStyle = Literal["main", "plain", "quiet", "danger"]
Tone = Literal["good", "check", "problem", "info"]
_TONE_ICONS = {"good": "check_circle", "check": "help", "problem": "warning", "info": "info"}


def icon(name: str) -> h.Element:
    """A Material Symbols icon, from a font that the host supplies."""
    return h.span(".icon", aria_hidden="true", data_icon=name)


def button(
    label: h.Node, action: Attributes, look: ButtonStyle = "plain", symbol: str | None = None
) -> h.Element:
    return h.button(f".button.{look}", action, type="button")[symbol and icon(symbol), h.span[label]]


def submit(label: h.Node, look: ButtonStyle = "main", symbol: str | None = None) -> h.Element:
    return h.button(f".button.{look}", type="submit")[symbol and icon(symbol), h.span[label]]


def link(label: str, address: str) -> h.Element:
    """To a file to save."""
    return h.a(".button.plain", href=address, download=True)[icon("download"), label]


def chip(label: h.Node, action: Attributes, chosen: bool = False) -> h.Element:
    """One of a few choices. The chosen one has a tick as well as a colour."""
    pressed = "true" if chosen else "false"
    return h.button(".chip", action, type="button", aria_pressed=pressed)[chosen and icon("check"), label]


def name(text: str) -> h.Element:
    """A person's or a table's name, kept apart so that right-to-left names leave the line in order."""
    return h.bdi[text]


def heading(
    title: h.Node, lead: h.Node = None, back: Attributes | None = None, action: h.Node = None
) -> h.Element:
    return h.header(".heading")[
        back and h.button(".round-button", back, type="button", aria_label="Back")[icon("arrow_back")],
        h.div[h.h1[title], h.p(".soft")[lead] if lead else None],
        action,
    ]


def card(*children: h.Node, title: h.Node = None, key: str | None = None) -> h.Element:
    """With a `key`, it keeps what was typed in it when the cards around it come and go."""
    return h.section(".card", data_key=key)[h.h2[title] if title else None, children]


def door(action: Attributes, symbol: str, title: h.Node, blurb: h.Node) -> h.Element:
    return h.button(".door", action, type="button")[icon(symbol), h.span[h.b[title], h.span(".soft")[blurb]]]


def row(*children: h.Node) -> h.Element:
    """Side by side, wrapping when there is no room."""
    return h.div(".row")[children]


def columns(left: h.Node, right: h.Node) -> h.Element:
    """Two columns on a laptop; one above the other on a phone."""
    return h.div(".columns")[h.div(".stack")[left], h.div(".stack")[right]]


def afterwards(*children: h.Node) -> h.Element:
    """Part of a left column that, on a phone, comes after the right one."""
    return h.div(".afterwards.stack")[children]


def note(tone: Tone, *children: h.Node) -> h.Element:
    return h.div(f".note.{tone}")[icon(_TONE_ICONS[tone]), h.div[children]]


def badge(label: h.Node, tone: Tone = "info", symbol: str | None = None) -> h.Element:
    return h.span(f".badge.{tone}")[symbol and icon(symbol), label]


def zoomable(picture: h.Node) -> h.Element:
    """Lets an SVG be pinched and dragged. Its `data-whole` is the furthest that it zooms out."""
    ways = {"in": "Look closer", "out": "Step back"}
    buttons = [
        h.button(".round-button", type="button", data_zoom=way, aria_label=label)[icon(f"zoom_{way}")]
        for way, label in ways.items()
    ]
    return h.div(".zoomable")[picture, h.div(".zoom-buttons")[buttons]]


def reveal(news: Sequence[str]) -> h.Node:
    """Scrolls back to this spot whenever `news` changes, so that an answer never lands out of sight."""
    return h.span(".reveal", data_key=" ".join(news)) if news else None


def fold(summary: h.Node, *children: h.Node) -> h.Element:
    """Opens without asking the server, and stays as the user left it."""
    return h.details(".fold")[h.summary[h.span[summary], icon("expand_more")], h.div(".stack")[children]]


def labelled(label: h.Node, control: h.Node, hint: h.Node = None) -> h.Element:
    return h.label(".field")[h.span[label], control, h.small(".soft")[hint] if hint else None]


def select(label: str, choices: Mapping[str, str], chosen: str, action: Attributes) -> h.Element:
    """In a form, `action` is its name."""
    options = [h.option(value=value, selected=value == chosen)[text] for value, text in choices.items()]
    return labelled(label, h.select(action, aria_label=label)[options])


def number_input(field: str, value: int | None = None, **attributes: h.Attribute) -> h.VoidElement:
    """Brings up a phone's number pad."""
    shown = "" if value is None else str(value)
    hyphenated = {name.replace("_", "-"): value for name, value in attributes.items()}
    return h.input(hyphenated, name=field, value=shown, inputmode="numeric", autocomplete="off", maxlength=4)


def name_input(field: str = "name", value: str | None = None) -> h.VoidElement:
    return h.input(name=field, value=value, maxlength=40, dir="auto", autocomplete="off")


def importer(ctx: Context, what: str, label: str, address: str, hint: h.Node = None) -> h.Element:
    done = ctx.on_tap(Context.notify, f"The {what} was imported.")["data-tap"]
    chooser = h.input(type="file", data_upload=address, data_tap_after=done)
    return card(labelled(label, chooser, hint), title=f"Import a {what}")


def sheet(ctx: Context, title: h.Node, *children: h.Node) -> h.Element:
    """Slides up over the page. A tap outside closes it, and so do Escape and Back."""
    return h.div(".sheet-layer", data_key="sheet")[
        h.div(".backdrop", ctx.closes()),
        h.div(".sheet.stack", role="dialog", aria_modal="true", aria_labelledby="sheet-title", tabindex="-1")[
            h.header[
                h.h2("#sheet-title")[title],
                h.button(".round-button", ctx.closes(), type="button", aria_label="Close")[icon("close")],
            ],
            children,
        ],
    ]


def ask_first(
    ctx: Context, label: str, question: h.Node, answer: str, action: Attributes, symbol: str
) -> h.Node:
    """A button for something that is hard to take back. Its action should close the sheet."""
    asking = "ask", action["data-tap"]
    return [
        button(label, ctx.opens(*asking), "quiet", symbol),
        ctx.sheet_is(*asking)
        and sheet(
            ctx, label, h.p[question], button(answer, action, "danger"), button("Not now", ctx.closes())
        ),
    ]
