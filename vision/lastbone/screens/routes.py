"""Every route of the screens. Both hosts carry them all."""

from lastbone.screens import photos, viewfinder
from lastbone.screens.live import routes as live
from lastbone.screens.my_set import routes as my_set
from lastbone.screens.night import routes as night
from lastbone.screens.review import misread

ROUTES = [*photos.ROUTES, *viewfinder.ROUTES, *live.ROUTES, *night.ROUTES, *my_set.ROUTES, *misread.ROUTES]
