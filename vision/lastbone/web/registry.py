"""Every screen and route of the app. Each takes one line here."""

from starlette.routing import BaseRoute

from lastbone.web import score
from lastbone.web.learn import screens as learn
from lastbone.web.live import routes as live_routes
from lastbone.web.live import screen as live
from lastbone.web.my_set import routes as my_set_routes
from lastbone.web.my_set import screen as my_set
from lastbone.web.night import routes as night_routes
from lastbone.web.night.views import big_screen, past_nights
from lastbone.web.night.views import screen as night
from lastbone.web.server import routes as shared_routes
from lastbone.web.table import screen as table
from lastbone.web.ui.screen import Screen

SCREENS: list[Screen] = [
    score.SCREEN,
    table.SCREEN,
    live.SCREEN,
    night.SCREEN,
    *learn.SCREENS,
    big_screen.SCREEN,
    past_nights.SCREEN,
    my_set.SCREEN,
]

ROUTES: list[BaseRoute] = [
    *shared_routes.ROUTES,
    *night_routes.ROUTES,
    *live_routes.ROUTES,
    *my_set_routes.ROUTES,
]
