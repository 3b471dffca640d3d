"""Every screen and route of the app. Each takes one line here."""

from starlette.routing import BaseRoute

from lastbone.web import score
from lastbone.web.night import routes as night_routes
from lastbone.web.night.views import big_screen, past_nights
from lastbone.web.night.views import screen as night
from lastbone.web.server import routes as shared_routes
from lastbone.web.table import screen as table
from lastbone.web.ui.screen import Screen

SCREENS: list[Screen] = [
    score.SCREEN,
    table.SCREEN,
    night.SCREEN,
    big_screen.SCREEN,
    past_nights.SCREEN,
]

ROUTES: list[BaseRoute] = [
    *shared_routes.ROUTES,
    *night_routes.ROUTES,
]
