"""Every route of the screens. Both hosts carry them all."""

from lastbone.screens import photos, viewfinder
from lastbone.screens.my_set import routes as my_set
from lastbone.screens.night import routes as night

ROUTES = [*photos.ROUTES, *viewfinder.ROUTES, *night.ROUTES, *my_set.ROUTES]
